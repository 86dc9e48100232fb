// SPDX-License-Identifier: MIT
#include "options/Document.h"

#include "catalog/Secrecy.h"
#include "common/Encoding.h"
#include "common/Files.h"
#include "common/Log.h"
#include "common/Text.h"
#include "options/Code.h"
#include "options/Rewrite.h"

#include <fmt/core.h>

#include <algorithm>
#include <memory_resource>
#include <mutex>
#include <utility>

namespace tablewright {
namespace {

/// Plays the edits through on the keys that they touch.
std::vector<Outcome> outcomesOf(const Document& document, const std::vector<KeyEdit>& edits)
{
    std::vector<Outcome> outcomes;
    std::unordered_map<std::string_view, std::size_t> places;
    outcomes.reserve(2 * edits.size());
    const auto outcomeOf = [&](const std::string& key) -> Outcome& {
        const auto [place, isNew] = places.emplace(key, outcomes.size());
        if (isNew) {
            const Entry* entry = document.find(key);
            outcomes.push_back({key, entry != nullptr ? std::optional(entry->value.reveal()) : std::nullopt, key});
        }
        return outcomes[place->second];
    };
    for (const KeyEdit& edit : edits) {
        if (validUtf8Length(edit.key) != edit.key.size() || validUtf8Length(edit.text) != edit.text.size()) {
            throw Error({document.name()}, "the new text is not valid UTF-8");
        }
        Outcome& outcome = outcomeOf(edit.key);
        if (edit.kind == KeyEdit::Kind::Set) {
            outcome.value = edit.text;
            outcome.assigned = true;
        } else if (edit.kind == KeyEdit::Kind::Unset || !outcome.value) {
            outcome.value.reset();
            outcome.cleared = true;
        } else if (edit.text != edit.key) {
            outcomeOf(edit.text) = {edit.text, outcome.value, outcome.place, outcome.assigned, true};
            outcome = {edit.key, std::nullopt, std::nullopt, false, true};
        }
    }
    return outcomes;
}

/// Most edits leave most keys where they were, and looking there first is quicker than the index.
const Entry* findNear(const Document& document, std::size_t place, std::string_view key)
{
    const std::vector<Entry>& entries = document.entries();
    return place < entries.size() && entries[place].key == key ? &entries[place] : document.find(key);
}

/// What remains to be done to make `result` the map of `original` with the outcomes.
std::vector<Outcome> shortfall(const Document& original, const std::vector<Outcome>& outcomes, const Document& result)
{
    std::vector<Outcome> remaining;
    std::unordered_map<std::string_view, const Outcome*> edited;
    std::size_t present = 0;
    const auto expect = [&](const std::string& key, const std::string& value, std::size_t place) {
        const Entry* entry = findNear(result, place, key);
        present += entry != nullptr ? 1 : 0;
        if (entry == nullptr || entry->value.reveal() != value) {
            remaining.push_back({key, value, key, true, false});
        }
    };
    for (const Outcome& outcome : outcomes) {
        edited.emplace(outcome.key, &outcome);
        if (outcome.value) {
            expect(outcome.key, *outcome.value, 0);
        }
    }
    for (std::size_t place = 0; const Entry& entry : original.entries()) {
        if (!edited.contains(entry.key)) {
            expect(entry.key, entry.value.reveal(), place);
        }
        ++place;
    }
    if (present != result.entries().size()) {
        for (const Entry& entry : result.entries()) {
            const auto outcome = edited.find(entry.key);
            if (outcome != edited.end() ? !outcome->second->value : original.find(entry.key) == nullptr) {
                remaining.push_back({entry.key, std::nullopt, std::nullopt, false, true});
            }
        }
    }
    return remaining;
}

} // namespace

ChoiceNeeded::ChoiceNeeded(const std::string& file, std::string noun, std::vector<std::string> choices)
    : Error({file}, fmt::format("holds {}; select one of: {}", counted(choices.size(), noun), join(choices, ", "))),
      m_noun(std::move(noun)), m_choices(std::move(choices))
{
}

/// A text with the place of everything in it. It is several times the size of the map.
struct Parsing {
    Parsing(const std::string& name, std::string_view bytes, const Selection& selection)
        : source(name, bytes), reading(readAnyForm(source, selection)), flat(flatten(source, *reading.options))
    {
    }

    SourceText source;
    Reading reading;
    FlatTree flat;
};

struct Document::Content {
    /// The values of `earlier` are reused where they are unchanged, which spares classifying them again.
    Content(std::string fileName, std::string fileBytes, Selection chosen, const Document* earlier)
        : name(std::move(fileName)), bytes(std::move(fileBytes)), selection(std::move(chosen)),
          unedited(std::make_unique<const Parsing>(name, bytes, selection))
    {
        const Parsing& parsing = *unedited;
        title = parsing.reading.title;
        syntax = parsing.reading.syntax;
        location = parsing.reading.location;
        problems = parsing.reading.problems;
        problems.insert(problems.end(), parsing.flat.problems.begin(), parsing.flat.problems.end());
        if (trimmed(parsing.source.text()).empty()) {
            problems.push_back({Problem::Kind::NoOptions, "", 1, "the file is empty"});
        }

        const std::vector<const Node*> members = listKeys(parsing);
        for (std::size_t place = 0; place < entries.size(); ++place) {
            Entry& entry = entries[place];
            const Node& value = members[place]->resolved();
            entry.line = parsing.source.lineAt(members[place]->begin);
            noteProblems(entry.key, value, entry.line, parsing.reading.quotesAreData, problems);
            const Entry* same = earlier != nullptr ? findNear(*earlier, place, entry.key) : nullptr;
            if (same != nullptr && same->value.reveal() == value.text) {
                entry.value = same->value;
            } else if (parsing.reading.confidential && !isKnownPlainKey(entry.key) && !referencedVariable(value.text)) {
                entry.value = Value::secret(value.text);
            } else {
                entry.value = classifyValue(entry.key, value.text);
            }
        }
        dropNulls(members);
        std::ranges::stable_sort(problems, {}, &Problem::line);
    }

    Content(std::string fileName, std::string fileBytes, Selection chosen, Code given)
        : name(std::move(fileName)), bytes(std::move(fileBytes)), selection(std::move(chosen)), code(std::move(given)),
          title(code->title), location(code->location), entries(code->entries), problems(code->problems)
    {
        for (std::size_t place = 0; place < entries.size(); ++place) {
            index.emplace(entries[place].key, place);
        }
    }

    /// Makes an entry for each key, in the order in which they first appear. Returns the last member that gives each.
    std::vector<const Node*> listKeys(const Parsing& parsing)
    {
        std::vector<const Node*> members;
        entries.reserve(parsing.flat.leaves.size());
        index.reserve(parsing.flat.leaves.size());
        for (const Leaf& leaf : parsing.flat.leaves) {
            const auto [place, isNew] =
                index.emplace(entries.emplace_back(Entry{std::string(leaf.key)}).key, members.size());
            if (isNew) {
                members.push_back(leaf.node);
                continue;
            }
            entries.pop_back();
            const std::string& key = entries[place->second].key;
            const Node* hidden = std::exchange(members[place->second], leaf.node);
            problems.push_back(
                {Problem::Kind::Duplicate, key, parsing.source.lineAt(leaf.node->begin),
                 fmt::format("{} repeats line {}; the last value is kept", key, parsing.source.lineAt(hidden->begin))});
        }
        return members;
    }

    void dropNulls(const std::vector<const Node*>& members)
    {
        const auto isNull = [](const Node* member) { return member->resolved().kind == Node::Kind::Null; };
        if (std::ranges::none_of(members, isNull)) {
            return;
        }
        index.clear();
        std::vector<Entry> all = std::exchange(entries, {});
        entries.reserve(all.size());
        for (std::size_t place = 0; place < all.size(); ++place) {
            if (!isNull(members[place])) {
                entries.push_back(std::move(all[place]));
                index.emplace(entries.back().key, entries.size() - 1);
            }
        }
    }

    /// Its bytes with the outcomes written into them.
    std::string rewritten(const std::vector<Outcome>& outcomes) const
    {
        std::unique_lock lock(mutex);
        const auto parsing = unedited ? std::move(unedited) : std::make_unique<const Parsing>(name, bytes, selection);
        lock.unlock();
        return parsing->source.spliced(planRewrite(parsing->source, *syntax, parsing->flat, outcomes));
    }

    std::string name;
    std::string bytes;
    Selection selection;
    std::optional<Code> code;
    /// The first edit uses this up, so that the documents in an undo history do not keep theirs.
    mutable std::unique_ptr<const Parsing> unedited;
    mutable std::mutex mutex;
    std::string_view title;
    const Syntax* syntax = nullptr;
    std::string location;
    std::vector<Entry> entries; ///< Never reallocated once the index refers to its keys.
    std::pmr::monotonic_buffer_resource arena;
    std::pmr::unordered_map<std::string_view, std::size_t> index{&arena};
    std::vector<Problem> problems;
};

DocumentPtr Document::parse(std::string name, std::string bytes, std::optional<std::string> selection)
{
    if (bytes.size() > maxOptionFileBytes) {
        throw Error({name}, "is larger than the limit of " + describeBytes(maxOptionFileBytes));
    }
    return DocumentPtr(
        new Document(std::make_shared<Content>(std::move(name), std::move(bytes), std::move(selection), nullptr)));
}

DocumentPtr Document::load(const std::string& path, std::optional<std::string> selection)
{
    // A built-in file goes by its short name.
    std::string name = path == "-" ? "standard input" : isBuiltIn(path) ? path.substr(path.rfind('/') + 1) : path;
    DocumentPtr document = parse(std::move(name), readFile(path, maxOptionFileBytes), std::move(selection));
    logStep(fmt::format("read {} as {}: {}", document->name(), document->formTitle(),
                        counted(document->entries().size(), "option")));
    return document;
}

DocumentPtr Document::fromCode(std::string name, std::string bytes, std::optional<std::string> selection, Code code)
{
    return DocumentPtr(new Document(
        std::make_shared<Content>(std::move(name), std::move(bytes), std::move(selection), std::move(code))));
}

DocumentPtr Document::fromPairs(std::string name, const std::vector<std::pair<std::string, std::string>>& pairs)
{
    std::vector<KeyEdit> edits;
    edits.reserve(pairs.size());
    for (const auto& [key, value] : pairs) {
        edits.push_back(KeyEdit::set(key, value));
    }
    return parse(std::move(name), "{}\n")->edited(edits);
}

const std::string& Document::name() const
{
    return m_content->name;
}

const std::string& Document::bytes() const
{
    return m_content->bytes;
}

const std::optional<std::string>& Document::selection() const
{
    return m_content->selection;
}

std::string_view Document::formTitle() const
{
    return m_content->title;
}

const std::vector<Entry>& Document::entries() const
{
    return m_content->entries;
}

const Entry* Document::find(std::string_view key) const
{
    const auto found = m_content->index.find(key);
    return found == m_content->index.end() ? nullptr : &m_content->entries[found->second];
}

bool Document::holdsNull(std::string_view key) const
{
    return std::ranges::any_of(problems(), [key](const Problem& problem) {
        return problem.kind == Problem::Kind::Null && problem.key == key;
    });
}

const std::vector<Problem>& Document::problems() const
{
    return m_content->problems;
}

const std::string& Document::suggestedLocation() const
{
    return m_content->location;
}

const Code* Document::code() const
{
    return m_content->code ? &*m_content->code : nullptr;
}

bool Document::isOpenEnded() const
{
    return code() != nullptr && code()->openEnded;
}

bool Document::hasSameText(const Document& other) const
{
    const auto hasOwnPatch = [](const Document& one, const Document& another) {
        return one.code() != nullptr && std::ranges::any_of(one.code()->patched, [&another](const auto& file) {
                   const bool inBoth = another.code() != nullptr && another.code()->patched.contains(file.first);
                   return file.second.bytes !=
                          (inBoth ? another.code()->patched.at(file.first).bytes : file.second.asRead);
               });
    };
    return bytes() == other.bytes() && !hasOwnPatch(*this, other) && !hasOwnPatch(other, *this);
}

bool Document::isEditable() const
{
    return m_content->syntax != nullptr || (code() != nullptr && code()->editor);
}

bool Document::canHold(std::string_view key) const
{
    return m_content->syntax == nullptr || !m_content->syntax->onlyVariables || isVariableName(key);
}

DocumentPtr Document::reread(std::string bytes) const
{
    if (code() != nullptr) {
        return code()->editor ? code()->editor->reread(name(), std::move(bytes))
                              : std::make_shared<const Document>(*this);
    }
    return DocumentPtr(new Document(std::make_shared<Content>(name(), std::move(bytes), selection(), this)));
}

bool Document::holdsSecret() const
{
    return std::ranges::any_of(entries(), [](const Entry& entry) { return entry.value.isSecret(); });
}

DocumentPtr Document::edited(const std::vector<KeyEdit>& edits) const
{
    if (!isEditable()) {
        throw Error({name()}, fmt::format("is in a form that is not written back ({}); put the change in another "
                                          "file and load that after it",
                                          formTitle()));
    }
    if (code() != nullptr) {
        return code()->editor->edited(*this, edits);
    }
    const std::vector<Outcome> outcomes = outcomesOf(*this, edits);
    for (const Outcome& outcome : outcomes) {
        if (outcome.value && !canHold(outcome.key) && find(outcome.key) == nullptr) {
            throw Error({name()}, fmt::format("is read by a shell, which has no variable named {} and would stop at "
                                              "that line; put the key in another file",
                                              outcome.key));
        }
    }
    std::vector<Outcome> remaining = outcomes;
    Document result = *this;
    // Only YAML needs a second round: to restore what shared an anchor with an edited key, or to remove what a
    // removal uncovered.
    for (int round = 0; round < 6 && !remaining.empty() && result.isEditable(); ++round) {
        std::string bytes = result.m_content->rewritten(remaining);
        if (bytes.size() > maxOptionFileBytes) {
            throw Error({name()}, "would grow beyond the limit of " + describeBytes(maxOptionFileBytes));
        }
        try {
            result = Document(std::make_shared<Content>(name(), std::move(bytes), selection(), this));
        } catch (const Error&) {
            break;
        }
        remaining = shortfall(*this, outcomes, result);
    }
    if (!remaining.empty()) {
        throw Error({name()}, fmt::format("{} cannot be changed in this {} text so that it reads back as intended; "
                                          "nothing was changed",
                                          outcomes.front().key, formTitle()));
    }
    return std::make_shared<const Document>(std::move(result));
}

DocumentPtr Document::renamed(std::string name) const
{
    const std::optional<std::string> promised = blankTextFor(name);
    if (code() != nullptr && code()->editor && !promised) {
        return code()->editor->reread(std::move(name), bytes());
    }
    const DocumentPtr blank = parse(name, promised.value_or("{}\n"));
    if (!promised || blank->m_content->syntax == m_content->syntax) {
        try {
            if (DocumentPtr same = parse(std::move(name), bytes(), selection()); shortfall(*this, {}, *same).empty()) {
                return same;
            }
        } catch (const Error& error) {
            logDetail(error.what());
        }
    }
    return blank->edited(editsBetween(*blank, *this));
}

std::vector<KeyEdit> editsBetween(const Document& from, const Document& to)
{
    std::vector<KeyEdit> edits;
    for (const Entry& entry : to.entries()) {
        if (const Entry* before = from.find(entry.key); before == nullptr || before->value != entry.value) {
            edits.push_back(KeyEdit::set(entry.key, entry.value.reveal()));
        }
    }
    for (const Entry& entry : from.entries()) {
        if (to.find(entry.key) == nullptr) {
            edits.push_back(KeyEdit::unset(entry.key));
        }
    }
    return edits;
}

} // namespace tablewright
