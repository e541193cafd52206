#include "data_table.h"

#include "forms.h"

#include <QHeaderView>
#include <QSortFilterProxyModel>

#include <limits>

namespace pitchlens {
namespace {

constexpr int sortRole = Qt::UserRole;
constexpr int widestColumn = 190; // pixels that a column can claim for its text
constexpr int arrowWidth = 12;

int alignmentOf(bool isNumber) {
    return (Qt::AlignVCenter | (isNumber ? Qt::AlignRight : Qt::AlignLeft)).toInt();
}

} // namespace

class DataTable::Model : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    void set(QList<TableColumn> columns, int rowCount, CellSource cells) {
        beginResetModel();
        m_columns = std::move(columns);
        m_rowCount = rowCount;
        m_cells = std::move(cells);
        m_keyColumn = -1;
        endResetModel();
    }

    int rowCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : m_rowCount; }

    int columnCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : m_columns.size();
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        if (orientation == Qt::Vertical || section >= m_columns.size())
            return {};
        const TableColumn& column = m_columns[section];
        switch (role) {
        case Qt::DisplayRole:
            return column.title;
        case Qt::ToolTipRole:
            return plainTip(column.tip);
        case Qt::TextAlignmentRole:
            return alignmentOf(column.holdsNumbers);
        default:
            return {};
        }
    }

    QVariant data(const QModelIndex& index, int role) const override {
        const bool isNumber = m_columns[index.column()].holdsNumbers;
        const auto cell = [&] { return m_cells(index.row(), index.column()); };
        switch (role) {
        case Qt::DisplayRole:
            return cell().text;
        case Qt::ToolTipRole:
            return plainTip(cell().tip);
        case Qt::ForegroundRole:
            return Theme::current().*cell().colour;
        case Qt::TextAlignmentRole:
            return alignmentOf(isNumber);
        case sortRole:
            return sortKey(index);
        default:
            return {};
        }
    }

private:
    /// Kept, as sorting asks for each many times.
    const QVariant& sortKey(const QModelIndex& index) const {
        if (std::exchange(m_keyColumn, index.column()) != index.column())
            m_keys.assign(m_rowCount, {});
        QVariant& key = m_keys[index.row()];
        if (!key.isValid()) {
            const TableCell cell = m_cells(index.row(), index.column());
            key = m_columns[index.column()].holdsNumbers
                      ? QVariant(cell.number.value_or(std::numeric_limits<double>::lowest()))
                      : QVariant(cell.text);
        }
        return key;
    }

    mutable int m_keyColumn = -1;
    mutable std::vector<QVariant> m_keys;
    QList<TableColumn> m_columns;
    int m_rowCount = 0;
    CellSource m_cells;
};

DataTable::DataTable(const QString& name)
    : m_model(new Model(this)), m_order(new QSortFilterProxyModel(this)) {
    setAccessibleName(name);
    m_order->setSourceModel(m_model);
    m_order->setSortRole(sortRole);
    m_order->setSortCaseSensitivity(Qt::CaseInsensitive);
    m_order->setFilterCaseSensitivity(Qt::CaseInsensitive);
    m_order->setFilterKeyColumn(-1);
    QTableView::setModel(m_order);

    setSelectionBehavior(SelectRows);
    setSelectionMode(SingleSelection);
    setHorizontalScrollMode(ScrollPerPixel);
    setTabKeyNavigation(false);
    setShowGrid(false);
    setWordWrap(false);
    setTextElideMode(Qt::ElideMiddle);
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 10);
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setResizeContentsPrecision(200);
    horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
    setSortingEnabled(true);

    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, &DataTable::choiceChanged);
    connect(this, &QTableView::activated, this,
            [this](const QModelIndex& index) { Q_EMIT rowOpened(m_order->mapToSource(index).row()); });
}

void DataTable::setContents(QList<TableColumn> columns, int rowCount, CellSource cells) {
    const std::optional<int> chosen = chosenRow();
    if (columns.size() != m_model->columnCount({}))
        sortByColumn(-1, Qt::AscendingOrder);
    m_model->set(std::move(columns), rowCount, std::move(cells));
    setAutoScroll(false); // the user may have scrolled away from the chosen row
    if (chosen && *chosen < rowCount)
        setCurrentIndex(m_order->mapFromSource(m_model->index(*chosen, 0)));
    else if (chosen)
        Q_EMIT choiceChanged();
    setAutoScroll(true);

    ensurePolished();
    horizontalHeader()->setSortIndicatorShown(false); // or it claims as much width as the titles are high
    resizeColumnsToContents();
    horizontalHeader()->setSortIndicatorShown(true);
    for (int column = 0; column < m_order->columnCount(); ++column)
        setColumnWidth(column, std::min(columnWidth(column) + arrowWidth, widestColumn));
    m_firstWidth = columnWidth(0);
    fitFirstColumn();
}

void DataTable::search(const QString& text) {
    m_order->setFilterFixedString(text.trimmed());
}

std::optional<int> DataTable::chosenRow() const {
    const QModelIndexList cells = selectionModel()->selectedIndexes();
    return cells.isEmpty() ? std::nullopt : std::optional(m_order->mapToSource(cells.first()).row());
}

std::vector<int> DataTable::chosenRows() const {
    std::vector<int> rows;
    for (const QItemSelectionRange& run : selectionModel()->selection())
        for (int row = run.top(); row <= run.bottom(); ++row)
            rows.push_back(m_order->mapToSource(m_order->index(row, 0)).row());
    return rows;
}

void DataTable::chooseRows(const std::vector<int>& rows) {
    std::vector<int> shown;
    shown.reserve(rows.size());
    for (const int row : rows)
        shown.push_back(m_order->mapFromSource(m_model->index(row, 0)).row());
    std::ranges::sort(shown);
    QItemSelection runs;
    for (std::size_t first = 0, end = 1; first < shown.size(); ++end)
        if (end == shown.size() || shown[end] > shown[end - 1] + 1)
            runs.select(m_order->index(shown[std::exchange(first, end)], 0),
                        m_order->index(shown[end - 1], m_order->columnCount() - 1));
    if (!runs.empty())
        selectionModel()->setCurrentIndex(runs.first().topLeft(), QItemSelectionModel::NoUpdate);
    selectionModel()->select(runs, QItemSelectionModel::ClearAndSelect);
}

void DataTable::chooseFirstRow() {
    setCurrentIndex(m_order->index(0, 0));
}

void DataTable::resizeEvent(QResizeEvent* event) {
    QTableView::resizeEvent(event);
    fitFirstColumn();
}

void DataTable::fitFirstColumn() {
    const int others = horizontalHeader()->length() - columnWidth(0);
    setColumnWidth(0, std::max(m_firstWidth, viewport()->width() - others));
}

} // namespace pitchlens
