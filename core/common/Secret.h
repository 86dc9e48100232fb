// SPDX-License-Identifier: MIT
#pragma once

#include <string>
#include <unordered_map>

namespace tablewright {

/// An option's text, which may be a secret. It cannot be formatted, streamed or converted: show it through a
/// Masker, and call reveal() only to interpret it or to hand it to its rightful reader.
class Value {
public:
    Value() = default;
    static Value plain(std::string text) { return Value(std::move(text), false); }
    static Value secret(std::string text) { return Value(std::move(text), true); }
    /// One that code works out when it runs. Its text is the expression within ${ and }, as any placeholder's is.
    static Value atRunTime(const std::string& expression, bool secret);

    bool isKnown() const { return m_known; }
    bool isSecret() const { return m_secret; }
    bool empty() const { return m_text.empty(); }
    const std::string& reveal() const { return m_text; }
    bool operator==(const Value& other) const { return m_text == other.m_text; }

private:
    Value(std::string text, bool secret) : m_text(std::move(text)), m_secret(secret) {}

    std::string m_text;
    bool m_secret = false;
    bool m_known = true;
};

/// Shows secrets as "secret A", "secret B" and so on. Equal secrets share a label, and a label lasts as long as the
/// masker, so that sameness and change are visible without the text. Not thread-safe.
class Masker {
public:
    explicit Masker(bool reveal = false) : m_reveal(reveal) {}

    /// The label of a secret unless secrets are revealed, the expression of a run-time value, and the text of any
    /// other.
    std::string show(const Value& value);
    /// The same, but masked even while secrets are revealed.
    std::string label(const Value& value);
    /// Gives a secret the next label if it has none, and returns the label's number.
    std::size_t enrol(const Value& secret);
    bool reveals() const { return m_reveal; }
    void setReveal(bool reveal) { m_reveal = reveal; }

private:
    std::unordered_map<std::string, std::size_t> m_labels;
    bool m_reveal;
};

} // namespace tablewright
