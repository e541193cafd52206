#pragma once

#include "theme.h"

#include <QTableView>

#include <functional>
#include <optional>

class QSortFilterProxyModel;

namespace pitchlens {

/// All its text is plain.
struct TableCell {
    QString text;
    std::optional<double> number; ///< to sort by, in a column of numbers
    QString tip;
    QColor Theme::* colour = &Theme::text;
};

struct TableColumn {
    QString title;
    bool holdsNumbers = false;
    QString tip;
};

/// A table that sorts by a click on a title, and searches. It asks for cells only as it needs them.
/// Row numbers are those of the source, whatever the order on the screen.
class DataTable : public QTableView {
    Q_OBJECT

public:
    using CellSource = std::function<TableCell(int row, int column)>;

    explicit DataTable(const QString& name);

    /// The first column takes the room that the others leave. The order, the search and the chosen row stay.
    void setContents(QList<TableColumn> columns, int rowCount, CellSource cells);

    /// Shows only the rows with this text in some cell.
    void search(const QString& text);

    std::optional<int> chosenRow() const;

    /// For a table that allows several.
    std::vector<int> chosenRows() const;
    void chooseRows(const std::vector<int>& rows);

    /// The topmost on the screen, if there is one.
    void chooseFirstRow();

Q_SIGNALS:
    void choiceChanged();

    /// By a double click or the Enter key.
    void rowOpened(int row);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    class Model;

    void fitFirstColumn();

    Model* m_model;
    QSortFilterProxyModel* m_order;
    int m_firstWidth = 0; ///< the least, in pixels
};

} // namespace pitchlens
