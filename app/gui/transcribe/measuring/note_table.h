#pragma once

#include "data_table.h"
#include "transcribe/desk.h"

namespace pitchlens {

/// The notes with their measures. Its chosen rows are the selected notes.
class NoteTable : public DataTable {
    Q_OBJECT

public:
    explicit NoteTable(Desk& desk);

    void refresh();

private:
    void selectChosen();

    Desk& m_desk;
    Document::SharedNotes m_notes;
    Document::SharedNotes m_selection;
    std::shared_ptr<const F0Track> m_curve;
    bool m_isRefreshing = false;
};

} // namespace pitchlens
