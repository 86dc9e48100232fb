// SPDX-License-Identifier: MIT
#pragma once

#include <memory>

class QApplication;

namespace tablewright {

/// An application whose pixels depend on no display, locale, time zone, scale or DPI, and on one system font alone:
/// WenQuanYi Micro Hei, for the Chinese, Japanese and Korean that the bundled fonts lack.
std::unique_ptr<QApplication> makeRepeatableApplication(int& argc, char** argv);

} // namespace tablewright
