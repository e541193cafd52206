#pragma once

#include "notice_board.h"
#include "timeline/viewport.h"
#include "transcribe/document.h"

class QMenu;

namespace pitchlens {

/// What the parts of Transcribe share. Without a recording the document's project has no audio.
class Desk : public QObject {
    Q_OBJECT

public:
    using Condition = std::function<bool()>;

    explicit Desk(QWidget* owner);

    /// An action of the workspace, offered while there is a recording and `condition`, if any, holds. `keys`
    /// are parted by "; ". An Error from `effect` becomes a notice.
    QAction* addCommand(QMenu* menu, const QString& text, const QString& keys, Condition condition,
                        std::function<void()> effect);
    QMenu* addMenu(QMenu* parent, const QString& title) const;

    /// Looks at the conditions again. It does so itself when the document or the passage changes.
    void enableCommands();

    Condition withNotes() const {
        return [this] { return !document.selection()->empty(); };
    }
    Condition withPassage() const {
        return [this] { return viewport.selection().has_value(); };
    }

    /// The selected passage, or else all of the recording.
    Range passage() const { return viewport.selection().value_or(Range{0, viewport.duration()}); }

    /// To the beats' grid, if that is on.
    double snapped(double seconds) const;

    /// The outcome of the latest command.
    void tell(const QString& text, NoticeBoard::Kind kind = NoticeBoard::Kind::Information) const;
    void complain(const QString& text) const { tell(text, NoticeBoard::Kind::Failure); }

    QWidget* workspace;
    Document document;
    Viewport viewport;
    NoticeBoard* notices = new NoticeBoard; ///< about the open recording
    int snapDivisions = 0;                  ///< of a beat; 0 for none

    /// The project as it stands, with the present settings and view.
    std::function<Project()> snapshot;

Q_SIGNALS:
    /// A passing word, for the readout.
    void said(const QString& text);

    /// Those should sound for a moment.
    void auditionWanted(const pitchlens::Notes& notes);

private:
    std::vector<std::pair<QAction*, Condition>> m_commands;
};

/// "1 note", "2,500 notes".
QString countOfNotes(std::size_t count);

} // namespace pitchlens
