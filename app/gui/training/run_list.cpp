#include "training/run_list.h"

#include "forms.h"
#include "path_text.h"
#include "theme.h"

#include <QPainter>
#include <QStyledItemDelegate>

namespace pitchlens {
namespace {

constexpr int padding = 7;
constexpr int indent = 14;

QColor colourOf(const RunSummary& run) {
    const Theme& theme = Theme::current();
    if (run.wentWrong())
        return theme.error;
    return run.stage == Stage::Running ? theme.accent : theme.muted;
}

class RunPainter : public QStyledItemDelegate {
public:
    explicit RunPainter(RunList* list) : QStyledItemDelegate(list), m_list(list) {}

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex&) const override {
        return {1, 2 * option.fontMetrics.height() + 2 * padding + 2};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        const RunSummary& run = m_list->runs()[index.row()];
        m_list->style()->drawPrimitive(QStyle::PE_PanelItemViewItem, &option, painter, m_list);
        const QRect area =
            option.rect.adjusted(padding + (run.isInExperiment() ? indent : 0), padding, -padding, -padding);
        painter->save();
        const auto write = [&](const QString& text, Qt::Alignment place, const QColor& colour) {
            painter->setPen(colour);
            painter->drawText(area, place,
                              painter->fontMetrics().elidedText(text, Qt::ElideMiddle, area.width()));
        };
        QFont font = option.font;
        font.setWeight(run.isInExperiment() ? QFont::Normal : QFont::DemiBold);
        painter->setFont(font);
        write(run.name.simplified(), Qt::AlignTop, Theme::current().text);
        font.setWeight(QFont::Normal);
        font.setPixelSize(11);
        painter->setFont(font);
        write(run.briefState(), Qt::AlignBottom, colourOf(run));
        painter->restore();
    }

private:
    RunList* m_list;
};

} // namespace

RunList::RunList() {
    setAccessibleName(tr("Runs"));
    setProperty("role", "choices");
    setSelectionMode(ExtendedSelection);
    setUniformItemSizes(true);
    setItemDelegate(new RunPainter(this));
}

void RunList::setRuns(std::vector<RunSummary> runs) {
    const auto folderOf = [](const RunSummary& run) { return run.launch.folder; };
    const std::vector<RunSummary> before = chosen();
    const bool sameRows = std::ranges::equal(runs, m_runs, {}, folderOf, folderOf);
    m_runs = std::move(runs);
    if (!sameRows) {
        const QSignalBlocker quiet(this);
        clear();
        for (const RunSummary& run : m_runs) {
            auto* row = new QListWidgetItem(run.name, this);
            row->setToolTip(plainTip(run.name + '\n' + pathText(run.launch.folder)));
        }
        for (const RunSummary& run : before)
            if (const auto found = std::ranges::find(m_runs, run.launch.folder, folderOf);
                found != m_runs.end())
                setCurrentRow(found - m_runs.begin(), QItemSelectionModel::Select);
    }
    for (int row = 0; row < count(); ++row)
        item(row)->setData(Qt::AccessibleDescriptionRole, m_runs[row].briefState());
}

std::vector<RunSummary> RunList::chosen() const {
    std::vector<RunSummary> runs;
    for (const QModelIndex& index : selectedIndexes())
        runs.push_back(m_runs[index.row()]);
    return runs;
}

bool RunList::choose(const std::filesystem::path& folder) {
    const auto found =
        std::ranges::find(m_runs, folder, [](const RunSummary& run) { return run.launch.folder; });
    if (found != m_runs.end())
        setCurrentRow(found - m_runs.begin(), QItemSelectionModel::ClearAndSelect);
    return found != m_runs.end();
}

} // namespace pitchlens
