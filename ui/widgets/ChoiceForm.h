// SPDX-License-Identifier: MIT
#pragma once

#include "options/Document.h"

#include <functional>

class QWidget;

namespace tablewright {

/// Asks which profile, catalog, document or section of a file is meant.
void askForChoice(QWidget* parent, const ChoiceNeeded& question, std::function<void(const std::string&)> chosen);

} // namespace tablewright
