// SPDX-License-Identifier: MIT
#pragma once

class QLayout;
class QScrollArea;

namespace tablewright {

/// A frameless area on the surface colour, in which a layout scrolls up and down.
QScrollArea* makeScrollPanel(QLayout* content);

} // namespace tablewright
