<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-pitchlens">
    <comment>Pitchlens project</comment>
    <sub-class-of type="application/json"/>
    <icon name="pitchlens"/>
    <glob pattern="*.pitchlens"/>
  </mime-type>
</mime-info>
