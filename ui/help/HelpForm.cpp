// SPDX-License-Identifier: MIT
#include "help/HelpForm.h"

#include "rules/Rule.h"
#include "widgets/Controls.h"
#include "widgets/Form.h"
#include "widgets/Strings.h"

#include <QAction>
#include <QFile>
#include <QFileInfo>
#include <QListWidget>
#include <QRegularExpression>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>

namespace tablewright {
namespace {

QString manualPage(const QString& name)
{
    static const QRegularExpression picture(R"(!\[[^\]]*\]\([^)]*\))");
    QFile file(":/docs/" + name + ".md");
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()).remove(picture) : QString();
}

QString shortcutsPage(const QWidget* window)
{
    QStringList rows;
    for (const QAction* action : window->findChildren<QAction*>()) {
        if (!action->shortcut().isEmpty()) {
            rows << QString("| %1 | `%2` |")
                        .arg(action->iconText(), action->shortcut().toString(QKeySequence::NativeText));
        }
    }
    rows.sort();
    rows.removeDuplicates();
    return QObject::tr("# Keyboard shortcuts\n\nIn the grid, Return or F2 edits a cell, Shift with an arrow selects "
                       "several, and the Menu key lists what can be done with them.\n\n| To | Press |\n|---|---|\n") +
           rows.join('\n');
}

QString helpPage(const QWidget* window, const QString& topic)
{
    if (const Rule* rule = findRule(topic.toStdString())) {
        return QObject::tr("# %1\n\n%2\n\nSeverity: %3.").arg(topic, qt(rule->description), qt(rule->severities));
    }
    return topic == "shortcuts" ? shortcutsPage(window) : manualPage(topic);
}

void underlineRows(QTextTable* table)
{
    for (int index = 0; index < table->rows() * table->columns(); ++index) {
        QTextTableCell cell = table->cellAt(index / table->columns(), index % table->columns());
        QTextTableCellFormat format = cell.format().toTableCellFormat();
        format.setBottomBorder(1);
        format.setBottomBorderStyle(QTextFrameFormat::BorderStyle_Solid);
        format.setBottomBorderBrush(colours().line);
        cell.setFormat(format);
    }
}

/// Markdown's tables and paragraphs come without any room around them.
void loosen(QTextDocument* document)
{
    for (QTextFrame* frame : document->rootFrame()->childFrames()) {
        if (auto* table = qobject_cast<QTextTable*>(frame)) {
            QTextTableFormat format = table->format();
            format.setBorder(0);
            format.setCellSpacing(0);
            format.setBorderCollapse(true);
            format.setCellPadding(5);
            format.setTopMargin(gap::normal);
            format.setBottomMargin(gap::normal);
            table->setFormat(format);
            underlineRows(table);
        }
    }
    for (QTextBlock block = document->begin(); block.isValid(); block = block.next()) {
        if (QTextBlockFormat format = block.blockFormat(); format.headingLevel() > 0) {
            format.setTopMargin(gap::section);
            format.setBottomMargin(gap::normal);
            QTextCursor(block).setBlockFormat(format);
        } else if (format.nonBreakableLines()) {
            format.setNonBreakableLines(false); // Or one long command would make the page scroll sideways.
            QTextCursor(block).setBlockFormat(format);
        }
    }
}

} // namespace

void showHelp(QWidget* window, const QString& topic)
{
    auto* form = new Form(window, "helpForm", QObject::tr("Help"), {});
    auto* topics = named(new QListWidget, "helpTopics", QObject::tr("Topics"));
    auto* text = named(new QTextBrowser, "helpText", QObject::tr("The page"));
    const auto addTopic = [topics](const QString& name, const QString& title) {
        (new QListWidgetItem(title, topics))->setData(Qt::UserRole, name);
    };
    for (const char* name : {"guide", "glossary", "shortcuts", "jobs", "clients", "many-tables", "resolution", "spark",
                             "file-formats", "cloud", "write-paths", "security", "rules"}) {
        addTopic(name, helpPage(window, name).section('\n', 0, 0).mid(2));
    }
    for (const Rule& rule : allRules()) {
        addTopic(qt(rule.id), "    " + qt(rule.id));
    }
    const auto showTopic = [=](const QString& name) {
        const QModelIndexList found =
            topics->model()->match(topics->model()->index(0, 0), Qt::UserRole, name, 1, Qt::MatchExactly);
        const QSignalBlocker quiet(topics);
        topics->setCurrentRow(found.value(0).row());
        text->setMarkdown(helpPage(window, name));
        loosen(text->document());
    };

    topics->setFixedWidth(240);
    topics->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    text->setOpenLinks(false);
    text->document()->setDocumentMargin(gap::section);
    text->setMinimumHeight(std::max(300, window->height() - 240));
    form->addBody(wrap(row({topics, {text, 1}})), 1);
    QObject::connect(topics, &QListWidget::currentItemChanged, form,
                     [=](const QListWidgetItem* item) { showTopic(item->data(Qt::UserRole).toString()); });
    QObject::connect(text, &QTextBrowser::anchorClicked, form, [=](const QUrl& link) {
        if (const QString name = QFileInfo(link.path()).baseName(); link.isRelative() && !manualPage(name).isEmpty()) {
            showTopic(name);
        }
    });
    form->offerOnlyClose();
    form->present(std::min(window->width() - 60, 1040));
    showTopic(topic);
}

} // namespace tablewright
