#include "inference/embedder.h"

#include "dsp/vqt.h"
#include "inference/note_model.h"

#include <algorithm>

namespace pitchlens {

Embedder cqtEmbedder() {
    const auto cqt = std::make_shared<const Vqt>(VqtSettings{.grid = {22050, 256}});
    const int margin = static_cast<int>(cqt->reach());
    const auto embed = [cqt, margin](std::span<const float> chunk, std::int64_t frames) {
        std::vector<float> rows = cqt->magnitudes(chunk, margin, frames);
        for (float& value : rows)
            value = 20 * std::log10(std::max(value, 1e-5F));
        return rows;
    };
    return {cqt->settings().grid, {1024, margin, margin}, [embed](MonoReader&) {
                return Embedder::Embed(embed);
            }};
}

Embedder activationEmbedder(const std::shared_ptr<const NoteModel>& model) {
    const auto suitedTo = [model](MonoReader& audio) {
        const std::shared_ptr<const NoteModel> suited = model->suitedTo(audio, {});
        return [model, suited](std::span<const float> chunk, std::int64_t count) {
            std::vector<ActivationFrame> frames(count);
            (suited ? suited : model)->activate(chunk, frames);
            std::vector<float> rows;
            for (const ActivationFrame& frame : frames)
                for (const auto field : {&Activation::sounding, &Activation::onset})
                    for (const Activation& activation : frame)
                        rows.push_back(activation.*field / 255.0F);
            return rows;
        };
    };
    return {model->grid(), model->chunking(), suitedTo};
}

} // namespace pitchlens
