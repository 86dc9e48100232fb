// SPDX-License-Identifier: MIT
#include "cli/Handover.h"

#include "common/Error.h"
#include "common/Files.h"
#include "common/Uri.h"

#include <cerrno>
#include <cstring>

#include <unistd.h>

namespace tablewright::cli {

void handOverToWindow(const std::vector<std::string>& arguments)
{
    const std::string window = joinPath(programFolder(), "tablewright-gui");

    std::vector<std::string> words = {window};
    words.insert(words.end(), arguments.begin(), arguments.end());
    std::vector<char*> pointers;
    pointers.reserve(words.size() + 1);
    for (std::string& word : words) {
        pointers.push_back(word.data());
    }
    pointers.push_back(nullptr);
    execvp(window.c_str(), pointers.data());
    throw Error({window}, std::string("the window's program cannot be started: ") + std::strerror(errno));
}

} // namespace tablewright::cli
