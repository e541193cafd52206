#include "filters/filters_workspace.h"

#include "controls.h"
#include "dialogs.h"
#include "filters/bank_column.h"
#include "filters/bank_figures.h"
#include "filters/output_page.h"
#include "forms.h"
#include "notice_board.h"
#include "path_text.h"
#include "plots/plot.h"

#include "formats/filter_tables.h"

#include <QGridLayout>
#include <QPushButton>
#include <QStackedWidget>
#include <QTabWidget>

namespace pitchlens {
namespace {

constexpr std::chrono::milliseconds filterSound{2400};

} // namespace

FiltersWorkspace::FiltersWorkspace(const Shell& shell)
    : m_shell(shell), m_player(shell.services.findSoundOutput) {
    setWindowTitle(tr("Filters"));
}

void FiltersWorkspace::prepare() {
    m_notices = new NoticeBoard;
    auto* toTraining = new QPushButton(tr("Go to Training"));
    connect(toTraining, &QPushButton::clicked, this, [this] { m_shell.links->showPage(Page::Training); });
    m_sheets = new QStackedWidget;
    m_sheets->addWidget(welcomePage("filters", tr("Look at the filters that a model has learned"),
                                    tr("Choose a model or a run on the left."), {toTraining},
                                    tr("The recipe “filterbank” trains them, and you can watch them form.")));
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setSpacing(0);
    grid->addWidget(makePanel(), 0, 0, 2, 1);
    m_sheets->addWidget(makeTabs());
    grid->addWidget(m_notices, 0, 1);
    grid->addWidget(m_sheets, 1, 1);
    grid->setRowStretch(1, 1);

    connect(&m_player, &ClipPlayer::failed, this, std::bind_front(&FiltersWorkspace::report, this, "sound"));
    connect(&m_saving, &BackgroundTask::failed, this,
            std::bind_front(&FiltersWorkspace::report, this, "export"));
    if (const std::vector<std::string> names = m_shell.services.models.filterNames(); !names.empty())
        m_sources[0]->choose(QString::fromStdString(names.front()));
}

void FiltersWorkspace::useFolder(const std::filesystem::path& folder) {
    m_sources[0]->choose(pathText(folder));
}

QWidget* FiltersWorkspace::makePanel() {
    auto* panel = withRole(new QFrame, "left");
    panel->setFixedWidth(13 * fontMetrics().height());
    auto* column = new QVBoxLayout(panel);
    column->setContentsMargins(14, 14, 15, 12);
    column->setSpacing(7);
    for (std::size_t side = 0; const QString& name : {tr("Bank"), tr("Second bank")}) {
        BankSource* source = m_sources[side++] = new BankSource(m_shell, name);
        column->addWidget(plainLabel(name.toUpper(), "section"));
        column->addWidget(source);
        column->addSpacing(10);
        connect(source, &BankSource::failed, this,
                [this, name](const QString& cause) { report(name, cause); });
        connect(source, &BankSource::changed, this, [this, name] {
            m_notices->withdraw(name);
            showBanks();
        });
    }
    m_filter = new NamedSlider(tr("Filter"), 1, 1, [](int number) { return QString::number(number); });
    m_filter->setEnabled(false);
    connect(m_filter, &NamedSlider::moved, this, &FiltersWorkspace::showFilter);
    column->addWidget(m_filter);
    column->addWidget(
        wrappedLabel(tr("Or click one in the picture of the bank. Drag in any plot to zoom."), "muted"));
    column->addStretch();
    return panel;
}

QWidget* FiltersWorkspace::makeTabs() {
    auto* banks = new QWidget;
    auto* row = new QHBoxLayout(banks);
    for (BankColumn*& column : m_columns) {
        row->addWidget(column = new BankColumn, 1);
        connect(column, &BankColumn::exportWanted, this,
                [this, column] { exportTable(column->bank().analysis); });
        connect(column, &BankColumn::filterChosen, this, [this](int filter) {
            m_filter->setValue(filter + 1);
            showFilter();
        });
        connect(column, &BankColumn::listeningWanted, this, [this](const Taps& taps, int rate) {
            m_notices->withdraw("sound");
            m_player.play([taps, rate] { return soundOfFilter(taps, rate); }, rate, filterSound);
        });
    }
    auto* measures = new QWidget;
    auto* grid = new QGridLayout(measures);
    for (int index = 0; index < std::ssize(m_measures); ++index)
        grid->addWidget(m_measures[index] = new Plot, index / 2, index % 2);

    auto* tabs = new QTabWidget;
    tabs->addTab(banks, tr("Filters"));
    tabs->addTab(measures, tr("Measures"));
    tabs->addTab(m_output = new OutputPage(m_shell.services.models), tr("On a Recording"));
    return tabs;
}

void FiltersWorkspace::showBanks() {
    std::vector<ShownBank> banks;
    for (const BankSource* source : m_sources)
        if (source->bank().analysis)
            banks.push_back(source->bank());
    m_sheets->setCurrentIndex(banks.empty() ? 0 : 1);
    m_filter->setEnabled(!banks.empty());
    if (banks.empty())
        return;

    const int count = static_cast<int>(banks[0].analysis->filters.size());
    const bool isFirst = !m_columns[0]->bank().analysis;
    m_filter->setHighest(count);
    m_filter->setValue(isFirst ? (count + 1) / 2 : m_filter->value());
    for (std::size_t side = 0; side < m_columns.size(); ++side) {
        m_columns[side]->setVisible(side < banks.size());
        m_columns[side]->setNarrow(banks.size() > 1);
        if (side < banks.size())
            m_columns[side]->setBank(banks[side]);
    }
    showFilter();
    for (std::size_t index = 0; Figure& figure : measureFigures(banks))
        m_measures[index++]->setFigure(std::move(figure));
    m_output->setBanks(std::move(banks));
}

void FiltersWorkspace::showFilter() {
    for (BankColumn* column : m_columns)
        if (column->bank().analysis)
            column->setFilter(m_filter->value() - 1);
}

void FiltersWorkspace::exportTable(std::shared_ptr<const BankAnalysis> analysis) {
    const auto target = askWhereToSave(this, tr("Export the Bank"), "filters", // in the order of FilterTable
                                       {{tr("Each filter's measures"), {".csv"}},
                                        {tr("Peaks"), {".csv"}},
                                        {tr("Taps"), {".csv"}},
                                        {tr("Responses"), {".csv"}}});
    if (!target)
        return;
    m_notices->withdraw("export");
    m_saving.start([target = *target, analysis = std::move(analysis)](const Job&) {
        writeFilterTable(target.file, *analysis, static_cast<FilterTable>(target.type));
    });
}

void FiltersWorkspace::report(const QString& topic, const QString& cause) {
    m_notices->post(topic, NoticeBoard::Kind::Failure, cause);
}

} // namespace pitchlens
