#pragma once

#include <QList>
#include <QPointF>
#include <QString>

#include <optional>

namespace pitchlens {

/// Many points in a plane, each in one group. Copies share their numbers.
struct Cloud {
    struct Group {
        /// How many colours of categories there are before they repeat.
        static constexpr int categories = 24;

        QString name;
        std::optional<int> category; ///< for a colour that differs from its neighbours'
        std::optional<double> level; ///< or 0 to 1 along a scale; with neither it is grey
        bool isListed = true;        ///< in the legend
    };

    QList<QPointF> points;
    QList<int> groupOfPoint;
    QList<Group> groups;
    QList<int> selected; ///< if there are several, the others fade
};

} // namespace pitchlens
