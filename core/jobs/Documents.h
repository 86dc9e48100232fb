// SPDX-License-Identifier: MIT
#pragma once

#include "jobs/Job.h"

// The one way to get a Document from whatever holds a map: an option file, source code or a deployment file.
namespace tablewright {

struct DocumentRequest {
    std::optional<std::string> selection; ///< Also a job's name, a service, a container or a variable of the code.
    bool asEnvironment = false;           ///< A container's variables are wanted rather than its command's options.
    DocumentPtr environment;              ///< Settles what code looks up.
};

/// Reads a file, or standard input for "-". Throws Error, or ChoiceNeeded.
DocumentPtr loadDocument(const std::string& path, const DocumentRequest& request = {});
/// For text that has no file, and so imports nothing. Throws Error, or ChoiceNeeded.
DocumentPtr parseDocument(const std::string& name, std::string bytes, const DocumentRequest& request = {});

enum class KeyPrefixes { Dropped, Kept };

/// The document that loading the job's file with its selection gives, or one whose keys keep Spark's prefixes.
DocumentPtr documentOfJob(const Job& job, DocumentPtr environment = {}, KeyPrefixes prefixes = KeyPrefixes::Dropped);
/// Null for an option file.
const Job* jobOfDocument(const Document& document);
/// The job's option that a key of its document stands for; null without one.
const JobOption* optionOfDocument(const Document& document, std::string_view key);

} // namespace tablewright
