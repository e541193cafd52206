#pragma once

#include "task_bar.h"
#include "timeline/layers.h"
#include "timeline/tool.h"
#include "transcribe/desk.h"

namespace pitchlens {

/// The commands for beats, and the mouse in their band: it drags them, and a double click adds or removes
/// one.
class BeatEditor : public Tool {
public:
    /// `heard` gives the moment that sounds now, or the cursor.
    BeatEditor(Desk& desk, Layers& layers, TaskBar& tasks, QMenu* menu, std::function<double()> heard);

    QAction* estimateAction() const { return m_estimate; }

    Qt::CursorShape shapeAt(const Mapping& mapping, QPointF point) const override;
    void press(const Mapping& mapping, QPointF point, Qt::KeyboardModifiers keys) override;
    void drag(const Mapping& mapping, QPointF point) override;
    void release(const Mapping& mapping, QPointF point) override;
    bool doubleClick(const Mapping& mapping, QPointF point) override;

private:
    const Beats& beats() const { return m_desk.document.marks().beats; }
    std::optional<int> beatAt(const Mapping& mapping, QPointF point) const;
    void change(const QString& name, Range passage, const std::vector<double>& times);
    void estimate(std::optional<double> tempo);
    void tap(double moment);
    void moveBeat(Beats& beats, int beat, double moment) const;

    Desk& m_desk;
    Layers& m_layers;
    TaskBar& m_tasks;
    QAction* m_estimate;
    std::optional<double> m_lastTap;
    std::optional<int> m_held;
    double m_pressedX = 0;
    bool m_isDragging = false;
};

} // namespace pitchlens
