// SPDX-License-Identifier: MIT
#pragma once

#include "common/Writing.h"

#include <string>
#include <string_view>

namespace tablewright {

/// A file's next content, on disk beside it and ready to take its place. QSaveFile does not do here: it keeps neither
/// the owner nor the ACL, and cannot wait for other files once it is flushed. Private to Writing.cpp.
class StagedFile {
public:
    /// `name` is what errors call the file, and `real` its path without links. `bytes` must outlive this. Throws Error.
    StagedFile(std::string name, std::string real, std::string_view bytes, Access access);
    StagedFile(const StagedFile&) = delete;
    StagedFile& operator=(const StagedFile&) = delete;

    /// Throws Error.
    void commit();

private:
    /// An open file. One with a path is removed with it.
    struct OpenFile {
        int descriptor = -1;
        std::string path;

        ~OpenFile();
    };

    void require(bool succeeded) const;
    void fill(const OpenFile& file) const;
    bool copyMetadata() const;

    std::string m_name;
    std::string m_real;
    std::string_view m_bytes;
    Access m_access;
    OpenFile m_original; ///< Not open where the file is new.
    OpenFile m_copy;
    /// A rename would part the file from its hard links, its owner or its attributes, so it is overwritten instead.
    /// The copy then shows that there is room, and holds the new content should the overwriting be cut short.
    bool m_inPlace = false;
};

} // namespace tablewright
