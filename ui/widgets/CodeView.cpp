// SPDX-License-Identifier: MIT
#include "widgets/CodeView.h"

#include "theme/Theme.h"

#include <QRegularExpression>
#include <QScrollBar>
#include <QSyntaxHighlighter>
#include <QtMath>

#include <algorithm>

namespace tablewright {
namespace {

class CodeHighlighter : public QSyntaxHighlighter {
public:
    explicit CodeHighlighter(QTextDocument* document) : QSyntaxHighlighter(document)
    {
        connect(&Theme::instance(), &Theme::changed, this, &QSyntaxHighlighter::rehighlight);
    }

protected:
    void highlightBlock(const QString& text) override
    {
        static const QRegularExpression comment(R"(^\s*(#|//|--))");
        static const QRegularExpression change(R"(^[-+] +\d+  )");
        static const QRegularExpression label(R"(secret [A-Z]+\b)");
        if (comment.match(text).hasMatch()) {
            setFormat(0, static_cast<int>(text.size()), colours().ink(Tone::Muted));
        } else if (change.match(text).hasMatch()) {
            setFormat(0, static_cast<int>(text.size()), colours().ink(text.front() == '+' ? Tone::Good : Tone::Error));
        }
        QTextCharFormat masked;
        masked.setForeground(colours().ink(Tone::Accent));
        masked.setBackground(colours().tint(Tone::Accent));
        for (const QRegularExpressionMatch& match : label.globalMatch(text)) {
            setFormat(static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedLength()), masked);
        }
    }
};

} // namespace

CodeView::CodeView(QWidget* parent) : QPlainTextEdit(parent)
{
    setReadOnly(true);
    setTabChangesFocus(true);
    setFont(fontOf(TextStyle::Code));
    document()->setDocumentMargin(gap::normal);
    new CodeHighlighter(document());
}

void CodeView::showText(const QString& text)
{
    const int scrolled = verticalScrollBar()->value();
    setPlainText(text.endsWith('\n') ? text.chopped(1) : text);
    verticalScrollBar()->setValue(scrolled);
}

void CodeView::fitHeight(int mostLines)
{
    setLineWrapMode(NoWrap);
    setVerticalScrollBarPolicy(blockCount() > mostLines ? Qt::ScrollBarAsNeeded : Qt::ScrollBarAlwaysOff);
    const int line = qCeil(QFontMetricsF(font()).height());
    setFixedHeight(std::min(blockCount(), mostLines) * line + 2 * gap::normal + 2 * frameWidth() + 10);
}

} // namespace tablewright
