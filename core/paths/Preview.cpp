// SPDX-License-Identifier: MIT
#include "paths/Preview.h"

#include "common/Text.h"
#include "paths/DeltaPreview.h"
#include "paths/LancePreview.h"

namespace tablewright {

std::vector<WritePreview> previewWrite(const Inputs& inputs, const Engine& writer, const WriteRequest& request)
{
    if (request.count == 0 || request.count > mostPreviewedFiles) {
        throw Error("a preview holds from 1 to " + counted(mostPreviewedFiles, "file"));
    }
    return inputs.table->format == Format::Lance ? previewLanceWrite(inputs, writer, request)
                                                 : previewDeltaWrite(inputs, writer, request);
}

Inputs withoutPropertyEdits(Inputs inputs)
{
    inputs.propertyEdits.clear();
    return inputs;
}

} // namespace tablewright
