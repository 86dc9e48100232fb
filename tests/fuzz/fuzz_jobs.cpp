// SPDX-License-Identifier: MIT
#include "Fuzz.h"
#include "jobs/Documents.h"
#include "jobs/Excerpt.h"
#include "rules/Check.h"
#include "scan/Scan.h"

using namespace tablewright;

namespace {

DocumentPtr parseFirstJob(const std::string& name, const std::string& bytes)
{
    try {
        return parseDocument(name, bytes);
    } catch (const ChoiceNeeded& choice) {
        return parseDocument(name, bytes, {choice.choices().at(0)});
    }
}

void checkAndEdit(const DocumentPtr& document, const Job& job)
{
    Masker masker;
    for (const JobOption& option : job.options) {
        fuzzRequire(!option.place() || !excerptOf(job, option.place(), 2, masker).empty());
    }
    check(Resolution(inputsOfJob(Layer{document, document}, {})), 0);
    if (!document->entries().empty()) {
        const std::string& key = document->entries().back().key;
        const std::string text = "it's \"new\" # \\ ü";
        const DocumentPtr edited = document->edited({KeyEdit::set(key, text)});
        fuzzRequire(edited->find(key) != nullptr && edited->find(key)->value.reveal() == text);
        fuzzRequire(edited->edited({KeyEdit::set("added", "1"), KeyEdit::unset(key)})->find(key) == nullptr);
    }
}

} // namespace

/// The input's first line is a file's extension and the rest its text, whose job is read, checked, shown and edited.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    const std::string_view input = fuzzText(data, size);
    const std::size_t lineEnd = std::min(input.find('\n'), input.size());
    try {
        const DocumentPtr document = parseFirstJob("job." + std::string(input.substr(0, lineEnd)),
                                                   std::string(input.substr(std::min(lineEnd + 1, size))));
        if (const Job* job = jobOfDocument(*document)) {
            checkAndEdit(document, *job);
        }
    } catch (const Error&) {
        return 0;
    }
    return 0;
}
