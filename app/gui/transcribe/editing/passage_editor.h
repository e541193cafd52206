#pragma once

#include "services.h"
#include "task_bar.h"
#include "timeline/tool.h"
#include "transcribe/desk.h"

namespace pitchlens {

/// The commands for a selected passage, and the mouse in the sections' band: a click selects a section, and a
/// double click renames it.
class PassageEditor : public Tool {
public:
    PassageEditor(Desk& desk, ModelSource models, TaskBar& tasks, QMenu* menu);

    Qt::CursorShape shapeAt(const Mapping& mapping, QPointF point) const override;
    void press(const Mapping&, QPointF, Qt::KeyboardModifiers) override {}
    void drag(const Mapping&, QPointF) override {}
    void release(const Mapping& mapping, QPointF point) override;
    bool doubleClick(const Mapping& mapping, QPointF point) override;

private:
    /// The shortest there.
    std::optional<Section> sectionAt(double seconds) const;
    void addCurveCommands(QMenu* menu);
    void nameSection(const Section& section);
    void setChecked(bool checked);
    void retake();

    Desk& m_desk;
    ModelSource m_models;
    TaskBar& m_tasks;
};

} // namespace pitchlens
