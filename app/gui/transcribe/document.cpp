#include "transcribe/document.h"

namespace pitchlens {

class Document::Step : public QUndoCommand {
public:
    Step(Document& document, const QString& name, NoteEdit edit, Marks marks, bool selects)
        : QUndoCommand(name),
          m_document(document),
          m_taken(selects ? std::optional(edit.taken) : std::nullopt),
          m_change(document.m_project.corrections, std::move(edit), std::move(marks)) {}

    void redo() override { run(&Change::apply, m_change.given()); }
    void undo() override { run(&Change::revert, m_taken.value_or(Notes())); }

private:
    void run(void (Change::*direction)(Corrections&) const, const Notes& selected) {
        const Marks before = m_document.marks();
        (m_change.*direction)(m_document.m_project.corrections);
        if (m_taken)
            m_document.m_selection = std::make_shared<Notes>(selected);
        m_document.refresh(before);
    }

    Document& m_document;
    std::optional<Notes> m_taken; ///< if the step selects
    Change m_change;
};

void Document::reset(Project project) {
    m_project = std::move(project);
    m_faint = m_selection = std::make_shared<Notes>();
    m_history.clear();
    refreshNotes();
    refreshCurve();
    Q_EMIT marksChanged();
}

void Document::setFoundNotes(SharedNotes notes) {
    m_project.foundNotes = std::move(notes);
    refreshNotes();
}

void Document::setFaintNotes(SharedNotes notes) {
    m_faint = std::move(notes);
    refreshCandidates();
}

void Document::setFoundCurve(std::shared_ptr<const F0Track> curve) {
    m_project.foundCurve = std::move(curve);
    refreshCurve();
}

void Document::select(Notes notes) {
    sortNotes(notes);
    m_selection = std::make_shared<Notes>(std::move(notes));
    Q_EMIT selectionChanged();
}

void Document::edit(const QString& name, NoteEdit edit) {
    sortNotes(edit.taken);
    m_history.push(new Step(*this, name, std::move(edit), marks(), true));
}

void Document::mark(const QString& name, const std::function<void(Marks&)>& change, NoteEdit edit) {
    Marks changed = marks();
    change(changed);
    if (changed != marks() || !edit.taken.empty())
        m_history.push(new Step(*this, name, std::move(edit), std::move(changed), false));
}

void Document::refresh(const Marks& before) {
    refreshNotes();
    if (before.curvePatches != marks().curvePatches)
        refreshCurve();
    if (before != marks())
        Q_EMIT marksChanged();
}

void Document::refreshNotes() {
    const bool isPlain = m_project.corrections == Corrections();
    m_notes = isPlain ? m_project.foundNotes : std::make_shared<Notes>(m_project.notes());
    m_tuning = m_project.tuning();
    refreshCandidates();
    Q_EMIT notesChanged();
}

/// The selection keeps those of its notes that are still there, as they are now.
void Document::refreshCandidates() {
    m_candidates = std::make_shared<Notes>(
        m_faint->empty() ? Notes() : m_project.corrections.candidatesAmong(*m_faint, *m_notes));
    Notes kept;
    for (auto first = m_selection->begin(); first != m_selection->end();) {
        const auto selected = std::ranges::equal_range(*m_selection, placeOf(*first), {}, placeOf);
        const std::size_t most = kept.size() + selected.size(); // of notes that are alike
        for (const SharedNotes& notes : {m_notes, m_candidates}) {
            const auto there = std::ranges::equal_range(*notes, placeOf(*first), {}, placeOf);
            for (const Note& note : there)
                if (kept.size() < most && (there.size() == 1 || std::ranges::count(selected, note) > 0))
                    kept.push_back(note);
        }
        first = selected.end();
    }
    Q_EMIT candidatesChanged();
    select(std::move(kept));
}

void Document::refreshCurve() {
    m_curve =
        marks().curvePatches.empty() ? m_project.foundCurve : std::make_shared<F0Track>(m_project.curve());
    Q_EMIT curveChanged();
}

} // namespace pitchlens
