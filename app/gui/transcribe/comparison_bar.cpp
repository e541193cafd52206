#include "transcribe/comparison_bar.h"

#include "timeline/axes.h"

#include "music/tuning.h"

#include <QCheckBox>
#include <QGridLayout>
#include <QMenu>
#include <QPainter>

namespace pitchlens {
namespace {

using Direction = ComparisonLayer::Direction;

constexpr double lengthError = 0.1; // seconds by which a file may misstate its length

class Swatch : public QWidget {
public:
    explicit Swatch(NoteStyle style) : m_style(style) { setFixedSize(27, 12); }

protected:
    void paintEvent(QPaintEvent*) override {
        QPainter painter(this);
        paintNoteBox(painter, rect(), lookOf(m_style, Theme::current()));
    }

private:
    NoteStyle m_style;
};

} // namespace

ComparisonBar::ComparisonBar(Comparer& comparer, ComparisonLayer& layer, Viewport& viewport,
                             Workspace* workspace, QMenu* menu)
    : m_layer(layer), m_viewport(viewport), m_grid(new QGridLayout(this)) {
    withRole(this, "bottom");
    m_grid->setContentsMargins(14, 6, 10, 7);
    m_grid->setHorizontalSpacing(16);
    m_grid->setVerticalSpacing(2);
    m_counts = {
        addLegend(tr("Hits"), NoteStyle::Solid,
                  tr("The model's notes that start within 50 ms and 50 cents of one in the reference.\n"
                     "A thin outline is the reference's note.")),
        addLegend(tr("False"), NoteStyle::Hatched, tr("The model's notes that the reference lacks.")),
        addLegend(tr("Missed"), NoteStyle::Dashed, tr("The reference's notes that the model lacks."))};

    const int middle = m_grid->columnCount();
    m_grid->setColumnStretch(middle, 1);
    for (QLabel* label : {m_scopeName, m_scope}) {
        label->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
        label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        m_grid->addWidget(label, label == m_scope, middle);
    }
    m_shares = {addScore(tr("Precision"), tr("The share of the model's notes that are hits.")),
                addScore(tr("Recall"), tr("The share of the reference's notes that were found.")),
                addScore(tr("Note F1"), tr("The harmonic mean of precision and recall.")),
                addScore(tr("Offset F1"), tr("As Note F1, but a note must also end within 50 ms,\nor a fifth "
                                             "of the reference's duration if that is more.")),
                addScore(tr("Frame F1"), tr("The F1 of the pitches that sound, taken every 10 ms."))};

    auto* buttons = new QHBoxLayout;
    buttons->setSpacing(0);
    m_grid->addLayout(buttons, 0, m_grid->columnCount(), 2, 1);
    const auto addJump = [&](const QString& text, const QString& icon, const char* keys,
                             Direction direction) {
        QAction* action = makeAction(workspace, text, icon, {QKeySequence(keys)});
        m_jumps << action;
        connect(action, &QAction::triggered, this, [this, direction] { jump(direction); });
        menu->addAction(action);
        buttons->addWidget(toolButton(action));
    };
    menu->addSeparator();
    addJump(tr("&Previous Difference"), "previous", "Shift+D", Direction::Back);
    addJump(tr("&Next Difference"), "next", "D", Direction::Forward);

    connect(&comparer, &Comparer::scored, this, &ComparisonBar::showScores);
    connect(&comparer, &Comparer::progressed, this, &ComparisonBar::showProgress);
    connect(&comparer, &Comparer::referenceChanged, this,
            [this, &comparer] { setVisible(!comparer.name().isEmpty()); });
    hide();
}

QLabel* ComparisonBar::addLegend(const QString& name, NoteStyle style, const QString& help) {
    auto* box = new QCheckBox(name);
    box->setChecked(true);
    box->setToolTip(help);
    connect(box, &QCheckBox::toggled, &m_layer.part(style), &Layer::setVisible);
    if (style == NoteStyle::Solid)
        connect(box, &QCheckBox::toggled, &m_layer.part(NoteStyle::Outline), &Layer::setVisible);
    QLabel* count = plainLabel({}, "title");
    count->setAccessibleName(name);
    count->setMinimumWidth(fontMetrics().horizontalAdvance("00,0000"));
    auto* row = new QHBoxLayout;
    row->setSpacing(7);
    row->addWidget(new Swatch(style));
    row->addWidget(count);
    const int column = m_grid->columnCount();
    m_grid->addWidget(box, 0, column);
    m_grid->addLayout(row, 1, column);
    return count;
}

QLabel* ComparisonBar::addScore(const QString& name, const QString& help) {
    QLabel* value = plainLabel({}, "title");
    value->setAccessibleName(name);
    value->setMinimumWidth(fontMetrics().horizontalAdvance("100.00 %"));
    const int column = m_grid->columnCount();
    for (QLabel* label : {plainLabel(name, "muted"), value}) {
        label->setToolTip(help);
        label->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
        m_grid->addWidget(label, label == value, column);
    }
    return value;
}

void ComparisonBar::showScores(const PassageScores& scores, Range passage) {
    const int counts[] = {scores.hits, scores.falseNotes, scores.misses};
    for (int index = 0; index < m_counts.size(); ++index)
        m_counts[index]->setText(tr("%L1").arg(counts[index]));

    // A share of nothing is not a score of 0.
    const bool hasEstimate = scores.hits + scores.falseNotes > 0;
    const bool hasReference = scores.hits + scores.misses > 0;
    const bool hasEither = hasEstimate || hasReference;
    const std::pair<double, bool> shares[] = {{scores.notes.precision, hasEstimate},
                                              {scores.notes.recall, hasReference},
                                              {scores.notes.f1, hasEither},
                                              {scores.offsetF1, hasEither},
                                              {scores.frameF1, hasEither || scores.frameF1 > 0}};
    for (int index = 0; index < m_shares.size(); ++index) {
        const auto [share, exists] = shares[index];
        m_shares[index]->setText(exists ? tr("%1 %").arg(100 * share, 0, 'f', 1) : "–");
    }

    const bool whole = passage.length() > m_viewport.duration() - lengthError;
    m_scopeName->setText(m_viewport.selection() ? tr("Selection")
                         : whole                ? tr("Whole recording")
                                                : tr("So far"));
    m_scope->setText(tr("%1 – %2").arg(formatTime(passage.from, 0), formatTime(passage.to, 0)));
}

void ComparisonBar::showProgress(double fraction) {
    for (QLabel* label : m_counts + m_shares)
        label->setText("–");
    m_scopeName->setText(tr("Transcribing…"));
    m_scope->setText(tr("%1 %").arg(std::min(100, static_cast<int>(100 * fraction))));
}

void ComparisonBar::jump(Direction direction) {
    const auto difference = m_layer.step(m_viewport.cursor(), direction);
    if (!difference) {
        Q_EMIT jumped(direction == Direction::Forward ? tr("No later difference")
                                                      : tr("No earlier difference"));
        return;
    }
    const double onset = difference->note.onset;
    m_viewport.revealNote(onset, difference->note.pitch);
    m_viewport.seek(onset);
    Q_EMIT jumped((difference->isMiss ? tr("Missed %1 at %2") : tr("False %1 at %2"))
                      .arg(QString::fromStdString(keyName(keyOf(difference->note, m_viewport.tuning()))),
                           formatTime(onset, 2)));
}

} // namespace pitchlens
