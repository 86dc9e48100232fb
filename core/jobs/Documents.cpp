// SPDX-License-Identifier: MIT
#include "jobs/Documents.h"

#include "common/Encoding.h"
#include "common/Files.h"
#include "common/Log.h"
#include "common/Paths.h"
#include "common/Text.h"
#include "common/Uri.h"
#include "jobs/ChooseMap.h"
#include "jobs/Excerpt.h"
#include "jobs/FindJobs.h"
#include "jobs/JobEngine.h"
#include "jobs/Markers.h"
#include "jobs/Patch.h"
#include "jobs/Walk.h"
#include "options/Flatten.h"
#include "options/Quoting.h"

#include <fmt/core.h>

#include <utility>

namespace tablewright {
namespace {

/// What it takes to read a map again from other bytes.
struct Recipe {
    std::string name; ///< Of the document.
    std::string path; ///< Of its file, in the job's repository.
    Language language = Language::Other;
    DocumentRequest request;
    KeyPrefixes prefixes = KeyPrefixes::Dropped;
};

DocumentPtr documentOfMap(const Recipe& recipe, ChosenMap map, PatchedFiles patched = {});

/// As an option file's, the keys of a map within the map are joined with dots.
void flattenInto(std::vector<JobOption>& flat, const std::vector<JobOption>& options, const std::string& prefix)
{
    for (const JobOption& option : options) {
        if (option.nested.empty()) {
            flat.emplace_back(option).key.insert(0, prefix);
        } else {
            flattenInto(flat, option.nested, prefix + option.key + '.');
        }
    }
}

class JobEditor : public CodeEditor {
public:
    JobEditor(Recipe recipe, ChosenMap map, PatchedFiles patched)
        : m_recipe(std::move(recipe)), m_map(std::move(map)), m_patched(std::move(patched))
    {
    }

    const Job& job() const { return m_map.job; }

    std::string keyOf(const JobOption& option) const
    {
        return m_recipe.prefixes == KeyPrefixes::Kept ? option.key : flatKeyOf(job(), option.key);
    }

    const JobOption* find(std::string_view key) const
    {
        const auto found = std::find_if(job().options.rbegin(), job().options.rend(), [&](const JobOption& option) {
            return option.key == key || keyOf(option) == key;
        });
        return found == job().options.rend() ? nullptr : &*found;
    }

    DocumentPtr edited(const Document& document, const std::vector<KeyEdit>& edits) const override
    {
        DocumentPtr result = std::make_shared<const Document>(document);
        for (const KeyEdit& edit : edits) {
            if (validUtf8Length(edit.key) != edit.key.size() || validUtf8Length(edit.text) != edit.text.size()) {
                throw Error({document.name()}, "the new text is not valid UTF-8");
            }
            if (edit.kind == KeyEdit::Kind::Set) {
                result = editorOf(*result).set(result, edit.key, edit.text);
            } else if (edit.kind == KeyEdit::Kind::Unset) {
                result = without(result, edit.key);
            } else if (edit.text != edit.key && editorOf(*result).find(edit.key) != nullptr) {
                result = without(result, edit.text);
                result = editorOf(*result).rename(*result, edit.key, edit.text);
            }
        }
        return result;
    }

    DocumentPtr reread(std::string name, std::string bytes) const override
    {
        Recipe recipe = m_recipe;
        recipe.name = std::move(name);
        return read(recipe, {{m_recipe.path, std::move(bytes)}});
    }

    std::string objectionTo(const Document& document, const std::vector<KeyEdit>& edits) const override
    {
        const bool ownNames =
            std::ranges::any_of(job().options, [](const JobOption& option) { return !option.section.empty(); });
        const auto isShared = [](const JobOption& option) {
            return std::ranges::any_of(option.sites, &OptionSite::alsoRead);
        };
        for (const KeyEdit& edit : edits) {
            const JobOption* option = find(edit.key);
            if (ownNames) {
                return fmt::format("{} has its own names for these options", job().client);
            }
            if (option != nullptr ? isShared(*option) : std::ranges::any_of(job().options, isShared)) {
                return "the map also goes to another library, which may need it as it is";
            }
            if (option != nullptr && option->conditional && edit.kind == KeyEdit::Kind::Unset) {
                return edit.key + " is set on only some branches";
            }
        }
        try {
            edited(document, edits);
        } catch (const Error&) {
            return "the source has no literal that could simply be patched";
        }
        return {};
    }

    static const JobEditor& editorOf(const Document& document)
    {
        return static_cast<const JobEditor&>(*document.code()->editor);
    }

private:
    DocumentPtr read(const Recipe& recipe, const Patch& patch) const
    {
        PatchedFiles patched = m_patched;
        for (const auto& [path, bytes] : patch) {
            if (path != recipe.path) {
                const SourceFile& before = job().files->open(path);
                patched.try_emplace(before.name(), PatchedFile{before.bytes()}).first->second.bytes = bytes;
            }
        }
        FileContents contents = patch;
        for (const auto& [name, file] : m_patched) {
            contents.emplace(absolutePathOf(name), file.bytes);
        }
        contents.merge(job().files->contents());
        const auto repository =
            std::make_shared<Repository>(job().files->root(), job().files->hasRelativeNames(), std::move(contents));
        const SourceFile& file = repository->open(recipe.path, recipe.language);
        if (file.language() == Language::Python) {
            repository->programOf(file); // Whatever is written must parse.
        }
        std::optional<ChosenMap> map = chooseMap(repository, file, recipe.request, index());
        if (!map) {
            throw Error({recipe.name}, "no longer holds this job");
        }
        map->job.files = repository;
        return documentOfMap(recipe, std::move(*map), std::move(patched));
    }

    /// A job that a scan found is first looked for among its file's jobs when it is edited.
    std::optional<std::size_t> index() const
    {
        if (m_map.index || job().client.empty()) {
            return m_map.index;
        }
        const std::vector<Job> jobs = jobsOfFile(job().files, *job().place.file, m_recipe.request.environment.get());
        return std::ranges::find(jobs, job().place, &Job::place) - jobs.begin();
    }

    /// The first patch after which the code parses, `achieved` holds, and all keys but those named are as they were.
    template <typename Test>
    DocumentPtr firstThatWorks(const Document& before, const std::vector<Patch>& patches,
                               const std::vector<std::string>& keys, const Test& achieved) const
    {
        for (const Patch& patch : patches) {
            try {
                DocumentPtr after = read(m_recipe, patch);
                const std::vector<KeyEdit> changes = editsBetween(before, *after);
                const auto isMeant = [&](const KeyEdit& change) {
                    return std::ranges::any_of(keys, [&](const std::string& key) {
                        return flatKeyOf(job(), key) == flatKeyOf(job(), change.key);
                    });
                };
                if (std::ranges::all_of(changes, isMeant) && achieved(editorOf(*after)) &&
                    editorOf(*after).job().openEnded == job().openEnded) {
                    return after;
                }
            } catch (const Error& error) {
                logDetail(error.what());
            }
        }
        const JobOption* option = find(keys.front());
        throw Error(
            (option != nullptr && option->place() ? option->place() : job().place).origin(),
            fmt::format(
                "{} cannot be changed here without breaking the code or changing another key; make the change by hand; "
                "nothing was changed",
                keys.front()));
    }

    DocumentPtr set(const DocumentPtr& document, const std::string& key, const std::string& value) const
    {
        const JobOption* option = find(key);
        if (option != nullptr && option->kind == JobOption::Kind::Text && option->text == value) {
            return document;
        }
        return firstThatWorks(*document,
                              option != nullptr ? patchesToSet(job(), *option, value) : patchesToAdd(job(), key, value),
                              {key}, [&](const JobEditor& after) {
                                  const JobOption* now = after.find(key);
                                  const bool same = now != nullptr && (now->kind == JobOption::Kind::Boolean
                                                                           ? equalsIgnoringCase(now->text, value)
                                                                       : now->isKnown() ? now->text == value
                                                                                        : now->expression == value);
                                  return same && now->conditional == (option != nullptr && option->conditional);
                              });
    }

    /// A removal can uncover an earlier value, which must go too.
    static DocumentPtr without(DocumentPtr document, const std::string& key)
    {
        while (const JobOption* option = editorOf(*document).find(key)) {
            const JobEditor& editor = editorOf(*document);
            document = editor.firstThatWorks(*document, {patchToRemove(editor.job(), *option)}, {key},
                                             [](const JobEditor&) { return true; });
        }
        return document;
    }

    DocumentPtr rename(const Document& document, const std::string& key, const std::string& to) const
    {
        const JobOption& option = *find(key);
        return firstThatWorks(document, {patchToRename(job(), option, to)}, {key, to}, [&](const JobEditor& after) {
            const JobOption* now = after.find(to);
            return now != nullptr && now->text == option.text && after.find(key) == nullptr;
        });
    }

    Recipe m_recipe;
    ChosenMap m_map;
    PatchedFiles m_patched;
};

void noteOptionProblems(const Job& job, const JobOption& option, const std::string& key, bool passed, Code& code)
{
    using Kind = JobOption::Kind;
    const Origin& origin = code.origins.at(key);
    const std::size_t first = code.problems.size();
    const bool strings = passed && (job.client.empty() || takesOnlyStrings(job));
    Node node;
    node.kind = !strings                                                    ? Node::Kind::String
                : option.kind == Kind::None                                 ? Node::Kind::Null
                : option.kind == Kind::Text || option.kind == Kind::RunTime ? Node::Kind::String
                                                                            : Node::Kind::Literal;
    node.text = option.isKnown() ? option.text : "";
    node.expands = holdsReference(node.text);
    noteProblems(key, node, origin.line, false, code.problems);
    for (const int line : option.hiddenLines) {
        code.problems.push_back({Problem::Kind::Duplicate, key, origin.line,
                                 fmt::format("{} repeats line {}; the last value is kept", key, line)});
    }
    if (!option.sites.empty() && option.sites.front().unread) {
        code.problems.push_back(
            {Problem::Kind::PassedOver, key, origin.line,
             option.key + (option.key.starts_with("fs.")
                               ? " does not start with \"spark.\", so Spark ignores it here"
                               : " is given to Hadoop itself, which reads it only without \"spark.hadoop.\"")});
    }
    std::for_each(code.problems.begin() + static_cast<std::ptrdiff_t>(first), code.problems.end(),
                  [&](Problem& problem) { problem.file = origin.file; });
}

void addEntries(const JobEditor& editor, Code& code)
{
    const Job& job = editor.job();
    std::map<std::string, const JobOption*> last;
    for (const JobOption& option : job.options) {
        last[editor.keyOf(option)] = &option;
    }
    for (const JobOption& option : job.options) {
        const std::string key = editor.keyOf(option);
        if (last[key] != &option) {
            continue;
        }
        const SourcePlace place = option.place() ? option.place() : job.place;
        const Origin& origin = code.origins[key] = place.origin();
        if (option.literal) {
            code.literals[key] = option.literal.origin();
        }
        const std::optional<PassedOption> passed = passedOn(job, option);
        noteOptionProblems(job, option, key, passed.has_value(), code);
        for (const LineWaiver& waiver : waiversAt(place)) {
            code.waivers.emplace(key, std::pair(waiver.rule, waiver.reason));
        }
        if (option.kind == JobOption::Kind::None) {
            continue;
        }
        const Value shown = shownValueOf(option);
        const auto valueOf = [&shown](std::string text) {
            return !shown.isKnown()   ? shown
                   : shown.isSecret() ? Value::secret(std::move(text))
                                      : Value::plain(std::move(text));
        };
        code.entries.push_back({key, valueOf(plainTextOf(option)), origin.line});
        if (passed) {
            code.passed.push_back(
                {key, passed->name, valueOf(passed->text), option.isKnown() ? "" : option.text, origin});
        }
    }
    for (const auto& [added, cause] : addedByClient(job)) {
        code.passed.push_back(
            {added.name, added.name, Value::plain(added.text), "", code.origins.at(editor.keyOf(*cause))});
    }
}

DocumentPtr documentOfMap(const Recipe& recipe, ChosenMap map, PatchedFiles patched)
{
    if (recipe.prefixes == KeyPrefixes::Dropped) {
        const std::vector<JobOption> nested = std::exchange(map.job.options, {});
        flattenInto(map.job.options, nested, "");
    }
    Code code{
        .title = map.title, .location = map.job.uri.value_or(""), .engine = map.job.engine, .problems = map.problems};
    const std::string selection = map.job.selection;
    const auto editor = std::make_shared<const JobEditor>(recipe, std::move(map), patched);
    const Job& job = editor->job();
    addEntries(*editor, code);
    code.openEnded = job.openEnded;
    code.raises = takesOnlyStrings(job);
    for (const CodeBranch& branch : job.branches) {
        // A key that the branches do not list, as one of a nested map, is on all of them.
        CodeBranch& keys = code.branches.emplace_back();
        for (const JobOption& option : job.options) {
            for (const auto member : {&CodeBranch::certain, &CodeBranch::possible}) {
                if ((branch.*member).contains(option.key) || !option.conditional) {
                    (keys.*member).insert(editor->keyOf(option));
                }
            }
        }
    }
    for (const JobOption& variable : job.variables) {
        code.variables.emplace_back(variable.key, variable.isKnown() ? variable.text : std::string(unknownPart));
    }
    for (const LineWaiver& waiver : job.client.empty() ? std::vector<LineWaiver>() : waiversAt(job.place)) {
        code.waivers.emplace("", std::pair(waiver.rule, waiver.reason));
    }
    code.patched = std::move(patched);
    code.editor = editor;
    return Document::fromCode(recipe.name, job.files->open(recipe.path).bytes(),
                              selection.empty() ? std::nullopt : std::optional(selection), std::move(code));
}

/// For text whose name does not tell.
Language guessedLanguage(std::string_view text)
{
    const auto startsLine = [text](std::string_view start) {
        return text.starts_with(start) || contains(text, '\n' + std::string(start));
    };
    if (trimmed(text).starts_with('<')) {
        return mayHoldJob(Language::Xml, text) ? Language::Xml : Language::Other;
    }
    if (startsLine("services:") || startsLine("apiVersion:") || contains(text, "sparkConf:")) {
        return Language::Yaml;
    }
    if (contains(text, "lancedb") && (contains(text, " from \"") || contains(text, " from '") ||
                                      contains(text, "require(") || startsLine("const "))) {
        return Language::TypeScript;
    }
    if (contains(text, "org.apache.spark.sql.SparkSession") || contains(text, "SparkSession.builder()")) {
        return Language::Jvm;
    }
    if (contains(text, "spark-submit") && contains(text, "--conf")) {
        return Language::Shell;
    }
    return (startsLine("import ") || startsLine("from ")) && mayHoldJob(Language::Python, text) ? Language::Python
                                                                                                : Language::Other;
}

/// `root` is empty for text without a file.
DocumentPtr readDocument(const std::string& name, const std::string& path, const std::string& root,
                         const std::string& bytes, const DocumentRequest& request)
{
    const auto attempt = [&](Language language) -> DocumentPtr {
        const auto repository = std::make_shared<Repository>(
            root, !root.empty() && !name.starts_with('/') && !isBuiltIn(path), FileContents{{path, bytes}});
        std::optional<ChosenMap> map = chooseMap(repository, repository->open(path, language), request);
        if (!map) {
            return nullptr;
        }
        map->job.files = repository;
        return documentOfMap({name, path, language, request}, std::move(*map));
    };
    const std::string_view file = fileName(name);
    const bool named = file.find('.', 1) != std::string_view::npos && !file.ends_with(".txt");
    const Language language = named ? languageOf(name) : guessedLanguage(bytes);
    const bool isDeployment = language == Language::Yaml &&
                              (request.selection || contains(bytes, "services") || contains(bytes, "apiVersion"));
    std::optional<Error> failure;
    try {
        if (DocumentPtr document =
                isProgram(language) || isDeployment || mayHoldJob(language, bytes) ? attempt(language) : nullptr) {
            return document;
        }
    } catch (const ChoiceNeeded&) {
        throw;
    } catch (const Error& error) {
        failure = error;
    }
    try {
        return Document::parse(name, bytes, request.selection);
    } catch (const HoldsCode&) {
        if (failure && language == Language::Python) {
            throw Error(*failure);
        }
        return attempt(Language::Python);
    } catch (const ChoiceNeeded&) {
        throw;
    } catch (const Error& error) {
        const bool onlyJobs =
            language == Language::Jvm || (language == Language::Xml && contains(bytes, "<configuration"));
        throw failure ? *failure : onlyJobs ? Error({name}, "holds no settings for Spark or Hadoop") : error;
    }
}

} // namespace

DocumentPtr loadDocument(const std::string& path, const DocumentRequest& request)
{
    // A built-in file goes by its short name.
    const std::string name = path == "-" ? "standard input" : isBuiltIn(path) ? std::string(fileName(path)) : path;
    const std::string bytes = readFile(path, path.ends_with(".ipynb") ? maxSourceFileBytes : maxOptionFileBytes);
    const std::string absolute = path != "-" && isRegularFile(path) ? absolutePathOf(path) : "";
    DocumentPtr document = absolute.empty() ? parseDocument(name, bytes, request)
                                            : readDocument(name, absolute, repositoryRootOf(absolute), bytes, request);
    logStep(fmt::format("read {} as {}: {}", document->name(), document->formTitle(),
                        counted(document->entries().size(), "option")));
    return document;
}

DocumentPtr parseDocument(const std::string& name, std::string bytes, const DocumentRequest& request)
{
    return bytes.size() > maxOptionFileBytes ? Document::parse(name, std::move(bytes))
                                             : readDocument(name, name, "", bytes, request);
}

DocumentPtr documentOfJob(const Job& job, DocumentPtr environment, KeyPrefixes prefixes)
{
    const SourceFile& file = *job.place.file;
    return documentOfMap({file.name(),
                          job.files->pathOf(file),
                          file.language(),
                          {job.selection, false, std::move(environment)},
                          prefixes},
                         {.job = job, .title = job.client + " job"});
}

const Job* jobOfDocument(const Document& document)
{
    return document.code() != nullptr && document.code()->editor ? &JobEditor::editorOf(document).job() : nullptr;
}

const JobOption* optionOfDocument(const Document& document, std::string_view key)
{
    return jobOfDocument(document) != nullptr ? JobEditor::editorOf(document).find(key) : nullptr;
}

} // namespace tablewright
