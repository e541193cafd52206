#pragma once

#include "project/project.h"

#include <QUndoStack>

namespace pitchlens {

/// The open project, what it comes to with its corrections, the notes that are selected, and the history.
class Document : public QObject {
    Q_OBJECT

public:
    using SharedNotes = std::shared_ptr<const Notes>;

    /// Starts a new history.
    void reset(Project project);

    /// Its settings and its view are those that it was opened with.
    const Project& project() const { return m_project; }
    const Marks& marks() const { return m_project.corrections.marks; }
    double tuning() const { return m_tuning; }

    // Sorted. A selected note is one of the notes or of the candidates.
    const SharedNotes& notes() const { return m_notes; }
    const SharedNotes& candidates() const { return m_candidates; }
    const SharedNotes& selection() const { return m_selection; }
    const std::shared_ptr<const F0Track>& curve() const { return m_curve; }

    // What the models find. None of these touches a correction or the history.
    void setFoundNotes(SharedNotes notes);
    void setFaintNotes(SharedNotes notes); ///< found at lower thresholds
    void setFoundCurve(std::shared_ptr<const F0Track> curve);

    void select(Notes notes);

    /// A step in the history, after which the given notes are selected.
    void edit(const QString& name, NoteEdit edit);

    /// A step that changes marks, and maybe notes too. It leaves the selection.
    void mark(const QString& name, const std::function<void(Marks&)>& change, NoteEdit edit = {});

    QUndoStack& history() { return m_history; }

Q_SIGNALS:
    void notesChanged(); ///< or the tuning
    void candidatesChanged();
    void selectionChanged();
    void curveChanged();
    void marksChanged();

private:
    class Step;

    void refresh(const Marks& before);
    void refreshNotes();
    void refreshCandidates();
    void refreshCurve();

    Project m_project;
    double m_tuning = 0;
    SharedNotes m_notes = std::make_shared<Notes>();
    SharedNotes m_faint = m_notes;
    SharedNotes m_candidates = m_notes;
    SharedNotes m_selection = m_notes;
    std::shared_ptr<const F0Track> m_curve = std::make_shared<F0Track>();
    QUndoStack m_history;
};

} // namespace pitchlens
