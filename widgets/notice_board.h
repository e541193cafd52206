#pragma once

#include <QMap>
#include <QWidget>

namespace pitchlens {

/// Messages shown in place, one for each topic, until they are withdrawn or dismissed.
class NoticeBoard : public QWidget {
public:
    enum class Kind { Information, Warning, Failure };

    NoticeBoard();

    /// Replaces the topic's earlier notice. A `remedy` appears as a button.
    void post(const QString& topic, Kind kind, const QString& text, QAction* remedy = nullptr);

    void withdraw(const QString& topic);
    void withdrawAll();

private:
    QMap<QString, QWidget*> m_notices;
};

} // namespace pitchlens
