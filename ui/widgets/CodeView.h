// SPDX-License-Identifier: MIT
#pragma once

#include <QPlainTextEdit>

namespace tablewright {

/// Read-only code or a diff, with quiet comments, coloured changes and a mark on each label of a secret.
class CodeView : public QPlainTextEdit {
public:
    explicit CodeView(QWidget* parent = nullptr);

    /// Keeps the scroll position.
    void showText(const QString& text);
    /// Makes it as high as its text, up to so many lines.
    void fitHeight(int mostLines);
};

} // namespace tablewright
