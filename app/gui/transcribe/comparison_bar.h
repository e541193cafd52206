#pragma once

#include "controls.h"
#include "transcribe/comparer.h"

class QGridLayout;

namespace pitchlens {

/// Shown while there is a reference: the legend with its counts, the scores, and the way to each difference.
class ComparisonBar : public QFrame {
    Q_OBJECT

public:
    /// Its actions belong to `workspace` and appear in `menu`.
    ComparisonBar(Comparer& comparer, ComparisonLayer& layer, Viewport& viewport, Workspace* workspace,
                  QMenu* menu);

    /// Those that need a comparison.
    const QList<QAction*>& jumpActions() const { return m_jumps; }

Q_SIGNALS:
    /// Which difference a key has led to, in words.
    void jumped(const QString& description);

private:
    QLabel* addLegend(const QString& name, NoteStyle style, const QString& help);
    QLabel* addScore(const QString& name, const QString& help);
    void showScores(const PassageScores& scores, Range passage);
    void showProgress(double fraction);
    void jump(ComparisonLayer::Direction direction);

    ComparisonLayer& m_layer;
    Viewport& m_viewport;
    QGridLayout* m_grid;
    QList<QAction*> m_jumps;
    QList<QLabel*> m_counts; ///< hits, false notes, misses
    QList<QLabel*> m_shares; ///< precision, recall, and the F1 of notes, offsets and frames
    QLabel* m_scopeName = withRole(new ElidedLabel, "muted");
    QLabel* m_scope = new ElidedLabel;
};

} // namespace pitchlens
