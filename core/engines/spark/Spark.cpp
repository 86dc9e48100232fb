// SPDX-License-Identifier: MIT
#include "engines/spark/Spark.h"

#include "engines/Edits.h"
#include "engines/hadoop/Hadoop.h"
#include "engines/writing/DeltaWriter.h"

namespace tablewright {
namespace {

class SparkLibrary final : public HadoopLibrary {
public:
    std::unique_ptr<DeltaWriter> deltaWriter(const Engine& engine) const override { return makeSparkWriter(engine); }
    std::unique_ptr<TableEditor> tableEditor(const Engine& engine) const override { return makeSparkEditor(engine); }
};

} // namespace

std::unique_ptr<Library> makeSpark()
{
    return std::make_unique<SparkLibrary>();
}

} // namespace tablewright
