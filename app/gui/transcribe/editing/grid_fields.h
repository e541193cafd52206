#pragma once

#include "forms.h"

#include "music/beats.h"

#include <QComboBox>

namespace pitchlens {

/// Its data is the number of parts of a beat, or 0.
inline QComboBox* divisionBox(const QString& name, const QString& off) {
    QComboBox* box = comboBox(name);
    for (const auto& [text, divisions] : {std::pair{off, 0},
                                          {QObject::tr("Beats"), 1},
                                          {QObject::tr("Half beats"), 2},
                                          {QObject::tr("Thirds of a beat"), 3},
                                          {QObject::tr("Quarters of a beat"), 4},
                                          {QObject::tr("Sixths of a beat"), 6},
                                          {QObject::tr("Eighths of a beat"), 8},
                                          {QObject::tr("Twelfths of a beat"), 12}})
        box->addItem(text, divisions);
    return box;
}

/// Offers the usual metres, and chooses this one. Their texts suit parseMetre().
inline void showMetre(QComboBox* box, Metre metre) {
    QStringList metres{"2/4", "3/4", "4/4", "5/4", "6/4", "7/4",  "2/2", "3/2",
                       "3/8", "5/8", "6/8", "7/8", "9/8", "11/8", "12/8"};
    metres << QString::fromStdString(metre.text());
    metres.removeDuplicates();
    box->clear();
    box->addItems(metres);
    box->setCurrentText(QString::fromStdString(metre.text()));
}

} // namespace pitchlens
