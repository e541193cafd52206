#include "datasets/dataset_view.h"

#include "controls.h"
#include "datasets/dataset_dialogs.h"
#include "forms.h"

#include <QAction>
#include <QBoxLayout>
#include <QPushButton>

namespace pitchlens {
namespace {

using Notice = NoticeBoard::Kind;

/// Of a larger dataset, the labels are compared with the sound only on request: it takes every core for long.
constexpr std::size_t mostTracksHeardUnasked = 500;

// The topics of notices.
constexpr const char* aboutLabels = "labels";
constexpr const char* aboutChecks = "checks";
constexpr const char* aboutOpening = "opening";

bool hasLabels(const Survey& survey) {
    return std::ranges::any_of(survey.dataset->tracks, &Track::isLabelled);
}

} // namespace

DatasetView::DatasetView(const Shell& shell)
    : m_shell(shell),
      m_options(makeAction(this, tr("Reading Options…"))),
      m_label(makeAction(this, tr("Label with a Model…"))),
      m_evaluate(makeAction(this, tr("Evaluate…"))),
      m_train(makeAction(this, tr("Train…"))),
      m_restart(makeAction(this, tr("Check Again"), "loop", {QKeySequence("F5")})),
      m_goOn(makeAction(this, tr("Check Now"))),
      m_title(withRole(new ElidedLabel, "title")),
      m_folder(withRole(new ElidedLabel, "muted")) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(makeHeader());
    column->addWidget(m_notices);
    column->addWidget(m_summary);
    column->addWidget(m_browser, 1);
    column->addStretch();
    column->addWidget(m_checking); // at the foot: its coming and going must not move a row under the pointer

    connect(m_options, &QAction::triggered, this, &DatasetView::askForOptions);
    connect(m_restart, &QAction::triggered, this, &DatasetView::restart);
    connect(m_goOn, &QAction::triggered, this, &DatasetView::deepen);
    connect(m_label, &QAction::triggered, this, [this] { Q_EMIT labellingWanted(m_entry); });
    connect(m_train, &QAction::triggered, this,
            [this] { m_shell.links->showPage(Page::Training, m_entry.path()); });
    connect(m_evaluate, &QAction::triggered, this,
            [this] { m_shell.links->showPage(Page::Evaluation, m_entry.path()); });
    connect(m_browser, &TrackBrowser::trackOpened, this, &DatasetView::openInTranscribe);
    connect(m_checking, &TaskBar::failed, this, [this](const QString& cause) {
        m_notices->post(aboutChecks, Notice::Failure, cause, m_restart);
    });
    connect(m_checking, &TaskBar::cancelledByUser, this, [this] {
        m_notices->post(aboutChecks, Notice::Information, tr("The checks were stopped before their end."),
                        m_surveys.contains(m_entry.folder) ? m_goOn : m_restart);
    });
    connect(&m_linking, &BackgroundTask::failed, this,
            [this](const QString& cause) { m_notices->post(aboutOpening, Notice::Failure, cause); });
}

QWidget* DatasetView::makeHeader() {
    auto* header = withRole(new QFrame, "top");
    auto* row = new QHBoxLayout(header);
    row->setContentsMargins(14, 6, 14, 6);
    row->addWidget(m_title);
    row->addSpacing(4);
    m_folder->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    row->addWidget(m_folder, 1);
    row->addWidget(toolButton(m_restart));
    for (QAction* action : {m_options, m_label, m_evaluate})
        row->addWidget(actionButton(action));
    row->addWidget(actionButton(m_train, "primary"));
    return header;
}

void DatasetView::showDataset(const DatasetEntry& entry) {
    if (std::exchange(m_entry, entry) == entry)
        return;
    m_title->setText(entry.name());
    m_folder->setText(entry.folder);
    m_folder->setToolTip(plainTip(entry.folder));
    m_checking->cancel();
    m_linking.cancel();
    m_notices->withdrawAll();
    if (const SurveyPointer known = m_surveys.value(entry.folder); known && known->entry == entry)
        showSurvey(known);
    else
        restart();
}

void DatasetView::forget(const QString& folder) {
    m_surveys.remove(folder);
    if (folder == m_entry.folder) {
        m_checking->cancel();
        m_entry = {};
    }
}

void DatasetView::restart() {
    m_surveys.remove(m_entry.folder);
    m_notices->withdrawAll();
    m_summary->hide();
    m_browser->hide();
    for (QAction* action : {m_label, m_evaluate, m_train})
        action->setEnabled(false);
    m_checking->start(
        tr("Looking through the folder…"), [entry = m_entry](const Job&) { return beginSurvey(entry); },
        [this](const SurveyPointer& survey) { showSurvey(survey); });
}

void DatasetView::showSurvey(const SurveyPointer& survey) {
    m_surveys[m_entry.folder] = survey;
    m_summary->setSurvey(*survey);
    m_browser->setSurvey(survey);
    m_summary->show();
    m_browser->show();
    m_label->setEnabled(true);
    m_train->setEnabled(hasLabels(*survey));
    m_evaluate->setEnabled(hasLabels(*survey));
    advise(*survey);

    const bool canBeHeard = survey->depth == CheckDepth::Labels && hasLabels(*survey);
    if (!survey->depth || (canBeHeard && survey->dataset->tracks.size() <= mostTracksHeardUnasked))
        deepen();
    else if (canBeHeard)
        m_notices->post(aboutChecks, Notice::Information,
                        tr("The labels have not been compared with the sound, which finds shifted ones."),
                        m_goOn);
}

void DatasetView::advise(const Survey& survey) {
    if (!survey.unclearTable.isEmpty())
        m_notices->post(aboutLabels, Notice::Warning,
                        tr("Some label tables do not say what their columns hold. Name the columns in the "
                           "reading options."),
                        m_options);
    else if (!hasLabels(survey))
        m_notices->post(aboutLabels, Notice::Information,
                        tr("These recordings have no labels. Put NAME.mid or NAME.notes.csv beside each, or "
                           "let a model label them."),
                        m_label);
    else if (survey.dataset->isModelLabelled())
        m_notices->post(aboutLabels, Notice::Information,
                        tr("This dataset is model-labelled: its notes are the estimates of “%1”, with that "
                           "model's mistakes.")
                            .arg(QString::fromStdString(survey.dataset->manifest.model)));
}

void DatasetView::deepen() {
    const SurveyPointer survey = m_surveys.value(m_entry.folder);
    m_notices->withdraw(aboutChecks);
    m_checking->start(
        survey->depth ? tr("Comparing the labels with the sound…") : tr("Reading the tracks…"),
        [survey](const Job& job) { return deepenSurvey(*survey, job); },
        [this](const SurveyPointer& deeper) { showSurvey(deeper); });
}

void DatasetView::askForOptions() {
    const SurveyPointer survey = m_surveys.value(m_entry.folder);
    if (const auto entry = askHowToRead(this, m_entry, survey ? survey->unclearTable : QList<QStringList>()))
        m_shell.datasets->update(*entry);
}

void DatasetView::openInTranscribe(const Track& track) {
    m_notices->withdraw(aboutOpening);
    m_linking.start([dataset = m_surveys.value(m_entry.folder)->dataset,
                     track](const Job&) { return requestFor(*dataset, track); },
                    [this](const RecordingRequest& request) { m_shell.links->showRecording(request); });
}

} // namespace pitchlens
