// SPDX-License-Identifier: MIT
#pragma once

#include <QDialog>

#include <functional>

class QFormLayout;
class QLineEdit;
class QBoxLayout;

namespace tablewright {

class Banner;

/// Every dialog of the window: a heading, a sentence, fields and buttons. It never blocks, and deletes itself.
class Form : public QDialog {
    Q_OBJECT

public:
    Form(QWidget* parent, const char* objectName, const QString& title, const QString& explanation);

    template <typename Widget>
    Widget* addField(const char* objectName, const QString& label, Widget* field)
    {
        field->setObjectName(objectName);
        addRow(label, field);
        return field;
    }
    QLineEdit* addText(const char* objectName, const QString& label, const QString& placeholder,
                       const QString& text = {});
    void setFieldVisible(QWidget* field, bool visible);
    void setFieldLabel(QWidget* field, const QString& label);
    /// It gets the focus in place of the topmost.
    void setFirstField(QWidget* field) { m_first = field; }
    /// Takes the whole width, below the fields.
    void addBody(QWidget* body, int stretch = 0);

    /// The primary button. If `action` throws an Error, the form shows it and stays open with all that was typed.
    QPushButton* onAccept(const QString& text, std::function<void()> action);
    /// Another way to end the form, left of Cancel.
    QPushButton* addChoice(const char* objectName, const QString& text, std::function<void()> action);
    /// A button at the far left that leaves the form open.
    QPushButton* addButton(const char* objectName, const QString& text);
    /// For a form that only informs: its one button closes it.
    void offerOnlyClose();
    void showError(const QString& message);
    /// Shows it, modal to the window, and returns at once.
    void present(int width = 520);

protected:
    void fitHeight();

private:
    void addRow(const QString& label, QWidget* field);
    void finishWith(const std::function<void()>& action);

    QBoxLayout* m_content;
    QFormLayout* m_fields;
    QBoxLayout* m_buttons;
    QPushButton* m_cancel;
    Banner* m_error;
    QWidget* m_first = nullptr;
};

/// Throws an Error with this message, which keeps a form open and shows in it.
[[noreturn]] void refuse(const QString& message);

/// A line edit's text without the spaces around it.
std::string textOf(const QLineEdit* field);

} // namespace tablewright
