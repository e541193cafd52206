#include "basic_pitch/onnx_weights.h"

#include "support/error.h"

#include <protozero/pbf_reader.hpp>

#include <algorithm>
#include <cmath>

namespace pitchlens {
namespace {

using protozero::pbf_reader;

// Field numbers from the ONNX specification. A field of the wrong wire type is skipped.
constexpr auto text(protozero::pbf_tag_type field) {
    return protozero::tag_and_type(field, protozero::pbf_wire_type::length_delimited);
}
constexpr auto number(protozero::pbf_tag_type field) {
    return protozero::tag_and_type(field, protozero::pbf_wire_type::varint);
}
constexpr auto modelGraph = text(7);
constexpr auto graphNode = text(1);
constexpr auto graphInitializer = text(5);
constexpr auto nodeInput = text(1);
constexpr auto nodeOperation = text(4);
constexpr auto tensorExtent = number(1);
constexpr auto tensorType = number(2);
constexpr auto tensorName = text(8);
constexpr auto tensorBytes = text(9);
constexpr std::int64_t floatType = 1;

void readNode(pbf_reader node, OnnxWeights& weights) {
    std::vector<std::string> inputs;
    std::string operation;
    while (node.next()) {
        if (node.tag_and_type() == nodeInput)
            inputs.push_back(node.get_string());
        else if (node.tag_and_type() == nodeOperation)
            operation = node.get_string();
        else
            node.skip();
    }
    if (operation == "Conv" && inputs.size() == 3)
        weights.biasOfWeight[inputs[1]] = inputs[2];
}

void readTensor(pbf_reader message, OnnxWeights& weights) {
    OnnxWeights::Tensor tensor;
    std::string name;
    std::string bytes;
    std::int64_t type = 0;
    while (message.next()) {
        if (message.tag_and_type() == tensorExtent)
            tensor.shape.push_back(message.get_int64());
        else if (message.tag_and_type() == tensorType)
            type = message.get_int64();
        else if (message.tag_and_type() == tensorName)
            name = message.get_string();
        else if (message.tag_and_type() == tensorBytes)
            bytes = message.get_string();
        else
            message.skip();
    }
    if (type != floatType || bytes.empty())
        return;

    double expectedBytes = sizeof(float); // a double cannot wrap round
    for (const std::int64_t extent : tensor.shape)
        expectedBytes *= extent > 0 ? extent : NAN;
    if (expectedBytes != bytes.size())
        throw Error("a tensor's shape does not match its size");
    tensor.values.resize(bytes.size() / sizeof(float));
    std::ranges::copy(bytes, reinterpret_cast<char*>(tensor.values.data()));
    weights.tensors[name] = std::move(tensor);
}

void readGraph(pbf_reader graph, OnnxWeights& weights) {
    while (graph.next()) {
        if (graph.tag_and_type() == graphNode)
            readNode(graph.get_message(), weights);
        else if (graph.tag_and_type() == graphInitializer)
            readTensor(graph.get_message(), weights);
        else
            graph.skip();
    }
}

} // namespace

OnnxWeights parseOnnxWeights(std::string_view bytes) try {
    OnnxWeights weights;
    pbf_reader model(bytes.data(), bytes.size());
    while (model.next()) {
        if (model.tag_and_type() == modelGraph)
            readGraph(model.get_message(), weights);
        else
            model.skip();
    }
    return weights;
} catch (const protozero::exception&) {
    throw Error("not an ONNX file, or a damaged one");
}

} // namespace pitchlens
