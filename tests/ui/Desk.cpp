// SPDX-License-Identifier: MIT
#include "ui/Desk.h"

#include "options/OptionsPane.h"
#include "rules/Check.h"
#include "scenario/RepeatableApplication.h"
#include "scenario/VisibleState.h"
#include "widgets/Strings.h"
#include "window/Workbench.h"

#include <QApplication>
#include <QClipboard>
#include <QDropEvent>
#include <QMimeData>
#include <QTableView>

namespace tablewright::test {
namespace {

const bool hasWidgets = registerApplication(
    [](int& argc, char** argv) -> QObject* { return makeRepeatableApplication(argc, argv).release(); });

CellAddress addressAt(const std::string& store, const std::string& key)
{
    return {StoreId::parse(store), key == "Credential" ? GridRow::Kind::Credential : GridRow::Kind::Setting, key};
}

} // namespace

Desk::Desk(const std::vector<std::string>& words)
    : settings(qt(path("settings.ini")), QSettings::IniFormat),
      window({.fixedNow = deskTime, .seed = 1}, Preferences(&settings)), driver(window)
{
    window.resize(1280, 800);
    window.show();
    driver.settle();
    if (!words.empty()) {
        open(words);
    }
}

void Desk::open(const std::vector<std::string>& words)
{
    window.open(words);
    driver.settle();
}

std::string Desk::openEvents(std::string_view options, std::string_view name)
{
    std::string file = write(name, options);
    open({sourcePath("resources/demo/events"), "--location", "s3://acme-lakehouse/warehouse/product_events.lance", "-f",
          file});
    return file;
}

void Desk::showTall(const QString& view)
{
    window.resize(1280, 2400);
    driver.click("view-" + view);
}

void Desk::enter(const QString& name, const QString& text) const
{
    driver.type(name, text);
    driver.press(Qt::Key_Return);
}

QModelIndex Desk::indexOfCell(const std::string& store, const std::string& key)
{
    auto* grid = qobject_cast<QTableView*>(driver.find("grid"));
    const QModelIndex index = qobject_cast<GridModel*>(grid->model())->indexOf(addressAt(store, key));
    if (!index.isValid()) {
        throw Error("the grid shows no " + key + " for " + store);
    }
    return index;
}

void Desk::clickCell(const std::string& store, const std::string& key, Qt::KeyboardModifiers modifiers)
{
    const QModelIndex index = indexOfCell(store, key);
    auto* grid = qobject_cast<QTableView*>(driver.find("grid"));
    grid->scrollTo(index);
    grid->setFocus();
    QTest::mouseClick(grid->viewport(), Qt::LeftButton, modifiers, grid->visualRect(index).center());
    driver.settle();
}

void Desk::typeInCell(const std::string& store, const std::string& key, const QString& text)
{
    clickCell(store, key);
    driver.press(Qt::Key_Return);
    enter("cellEditor", text);
}

std::string Desk::cell(const std::string& store, const std::string& key)
{
    const std::optional<GridCell> content = window.workbench().options()->contentOf(addressAt(store, key));
    return content ? QString(content->text + " [" + content->describe() + ']').remove(" []").trimmed().toStdString()
                   : "no such cell";
}

std::string Desk::text(const QString& name) const
{
    return visibleLines(describeVisibleState(name.isEmpty() ? &window : driver.find(name)))
        .join('\n')
        .remove(" [selected]")
        .toStdString();
}

void Desk::paste(const QString& text)
{
    QApplication::clipboard()->setText(text);
    driver.press(QKeySequence::Paste);
}

void Desk::drop(const std::vector<std::string>& paths)
{
    QList<QUrl> urls;
    for (const std::string& dropped : paths) {
        urls << QUrl::fromLocalFile(qt(dropped));
    }
    QMimeData data;
    data.setUrls(urls);
    QDragEnterEvent enter(window.rect().center(), Qt::CopyAction, &data, Qt::LeftButton, {});
    QDropEvent release(window.rect().center(), Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(&window, &enter);
    QApplication::sendEvent(&window, &release);
    driver.settle();
}

void Desk::pick(const std::string& path)
{
    enter("fileNameEdit", qt(path));
}

std::size_t Desk::count(Severity severity)
{
    return countFindings(window.session().findings(), severity);
}

} // namespace tablewright::test
