// SPDX-License-Identifier: MIT
#pragma once

#include "session/Jobs.h"
#include "session/Session.h"
#include "support/Test.h"
#include "theme/Theme.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QComboBox>
#include <QLabel>
#include <QTreeWidget>

#include <stdexcept>

namespace tablewright::test {

/// One pane on its own session, driven by key and mouse events.
template <typename PaneType>
class PaneBench {
public:
    explicit PaneBench(const std::vector<std::string>& words) : pane(&session, &jobs)
    {
        open(words);
        pane.resize(1000, 520);
        pane.show();
        pane.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&pane));
        settle();
    }

    void open(const std::vector<std::string>& words)
    {
        Progress progress;
        session.reset(openWorkspace(planOpen(parseArguments(inputFlags(), words)), progress));
    }

    void settle()
    {
        QVERIFY(QTest::qWaitFor([this] { return jobs.newest().first.isEmpty() && !jobs.isWorking(); }, 60'000));
    }

    /// The visible control of that name.
    template <typename Widget = QWidget>
    Widget* find(const QString& name) const
    {
        QCoreApplication::processEvents();
        for (Widget* widget : pane.template findChildren<Widget*>(name)) {
            if (widget->isVisible()) {
                return widget;
            }
        }
        throw std::runtime_error("no visible control is named " + name.toStdString());
    }

    void click(const QString& name) const
    {
        QWidget* button = find<QAbstractButton>(name);
        QTest::mouseClick(button, Qt::LeftButton, {}, {8, button->height() / 2});
    }

    void type(const QString& name, const QString& text) const
    {
        QWidget* field = find(name);
        field->setFocus();
        QTest::keyClick(field, Qt::Key_A, Qt::ControlModifier);
        QTest::keyClicks(field, text);
    }

    void enter(const QString& name, const QString& text) const
    {
        type(name, text);
        QTest::keyClick(find(name), Qt::Key_Return);
    }

    /// Opens a list and picks the entry with the keyboard.
    void choose(const QString& name, const QString& text) const
    {
        auto* box = find<QComboBox>(name);
        const int index = box->findText(text, Qt::MatchContains);
        QVERIFY(index >= 0);
        QTest::keyClick(box, Qt::Key_Space);
        QTest::keyClick(box->view(), Qt::Key_Home);
        for (int step = 0; step < index; ++step) {
            QTest::keyClick(box->view(), Qt::Key_Down);
        }
        QTest::keyClick(box->view(), Qt::Key_Return);
    }

    /// All the text that shows in a control: its labels, each followed by a bar, and its rows, a line each.
    std::string text(const QString& name)
    {
        QCoreApplication::processEvents();
        QWidget* root = name == pane.objectName() ? &pane : find(name);
        QString all;
        for (QWidget* widget : root->template findChildren<QWidget*>() + QWidgetList{root}) {
            if (auto* label = qobject_cast<QLabel*>(widget); label && label->isVisible()) {
                all += label->text() + '|';
            } else if (auto* tree = qobject_cast<QTreeWidget*>(widget); tree && tree->isVisible()) {
                all += rowsOf(tree);
            }
        }
        return all.toStdString();
    }

    Theme& theme = Theme::instance();
    Session session;
    Jobs jobs;
    PaneType pane;

private:
    static QString rowsOf(QTreeWidget* tree)
    {
        QString rows;
        for (QTreeWidgetItemIterator item(tree); *item; ++item) {
            for (int column = 0; column < tree->columnCount(); ++column) {
                rows += (*item)->text(column) + '|';
            }
            rows += '\n';
        }
        return rows;
    }
};

} // namespace tablewright::test
