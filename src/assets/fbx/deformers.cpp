#include "assets/fbx/deformers.hpp"

#include <algorithm>
#include <functional>

#include <glm/gtc/type_ptr.hpp>

#include "assets/mesh/geometry.hpp"

namespace wavereel {
namespace {

/// Every vertex has room for as many as any has. The weakest go.
constexpr size_t mostFbxInfluences = 32;

}  // namespace

void FbxBlendChannel::addWeights(double percent, std::vector<float>& weights) const {
    // The mesh as it is stands among the shapes, at 0. Past either end, the last span goes on.
    std::vector<double> stops = fullPercents;
    const auto base = std::ranges::lower_bound(stops, 0.0) - stops.begin();
    stops.insert(stops.begin() + base, 0);
    const auto next = std::lower_bound(stops.begin() + 1, stops.end() - 1, percent) - stops.begin();
    std::vector<float> shares(stops.size());
    shares[next] = static_cast<float>((percent - stops[next - 1]) / (stops[next] - stops[next - 1]));
    shares[next - 1] = 1 - shares[next];
    shares.erase(shares.begin() + base);
    weights.insert(weights.end(), shares.begin(), shares.end());
}

FbxDeformers::FbxDeformers(const FbxObject& geometry, size_t pointCount) : pointCount_(pointCount) {
    countEntries(geometry, 3);
    for (const FbxObject* skin : geometry.sourcesOf("Deformer", "Skin")) {
        if (!clusters_.empty()) break;
        for (const FbxObject* cluster : skin->sourcesOf("Deformer", "Cluster")) readCluster(*cluster);
    }
    for (std::vector<Influence>& influences : influencesAt_) {
        if (influences.size() <= mostFbxInfluences) continue;
        std::ranges::stable_sort(influences, std::greater(), &Influence::weight);
        influences.resize(mostFbxInfluences);
    }
    for (const FbxObject* blendShape : geometry.sourcesOf("Deformer", "BlendShape")) {
        for (const FbxObject* channel : blendShape->sourcesOf("Deformer", "BlendShapeChannel"))
            readBlendChannel(*channel);
    }
}

/// Shapes lie three connections below their geometry, and clusters two. A bone is a Model, and is not followed.
void FbxDeformers::countEntries(const FbxObject& object, int depth) {
    constexpr size_t leastPerObject = 64;  // What one costs to read and hold, even if it lists no vertex.
    for (const auto& [source, property] : object.sources) {
        entries_.add(std::max(source->record["Indexes"].arraySize(), leastPerObject));
        if (depth > 1 && source->type == "Deformer") countEntries(*source, depth - 1);
    }
}

void FbxDeformers::readCluster(const FbxObject& cluster) {
    const std::vector<int32_t> points = cluster.record["Indexes"].array<int32_t>();
    const std::vector<float> weights = cluster.record["Weights"].array<float>();
    if (points.size() != weights.size()) throw damagedFbx("a bone has more vertices than weights, or fewer");
    if (points.empty() || cluster.sourceAt({}, "Model") == nullptr) return;
    influencesAt_.resize(pointCount_);
    for (size_t i = 0; i < points.size(); ++i) {
        if (static_cast<size_t>(points[i]) < pointCount_ && weights[i] > 0 && std::isfinite(weights[i]))
            influencesAt_[points[i]].push_back({static_cast<uint32_t>(clusters_.size()), weights[i]});
    }
    clusters_.push_back(&cluster);
}

void FbxDeformers::readBlendChannel(const FbxObject& channel) {
    const std::vector<const FbxObject*> shapes = channel.sourcesOf("Geometry", "Shape");
    if (shapes.empty()) return;
    std::vector<double> percents = channel.record["FullWeights"].array<double>();
    // Blender lists there how far each of its one shape's vertices moves.
    const std::vector<double> ofVertices = shapes.size() == 1 && percents.size() > 1 ? percents : std::vector<double>();
    if (percents.size() != shapes.size() ||
        !std::ranges::all_of(percents, [](double each) { return std::isnormal(each); }) ||
        std::ranges::adjacent_find(percents, std::greater_equal()) != percents.end()) {
        percents.clear();
        for (size_t i = 1; i <= shapes.size(); ++i) percents.push_back(100.0 * i / shapes.size());
    }
    blendChannels_.push_back({&channel, targetCount_, std::move(percents),
                              channel.properties.number("DeformPercent", channel.record["DeformPercent"].number())});

    offsetsAt_.resize(pointCount_);
    for (const FbxObject* shape : shapes) {
        const std::vector<int32_t> points = shape->record["Indexes"].array<int32_t>();
        const std::vector<float> positions = shape->record["Vertices"].array<float>();
        std::vector<float> normals = shape->record["Normals"].array<float>();
        if (positions.size() != 3 * points.size()) throw damagedFbx("a blend shape lacks some of its positions");
        if (normals.size() != positions.size()) normals.assign(positions.size(), 0);
        for (size_t i = 0; i < points.size(); ++i) {
            if (static_cast<size_t>(points[i]) >= pointCount_) continue;
            const float part = ofVertices.size() == points.size() ? static_cast<float>(ofVertices[i] / 100) : 1;
            offsetsAt_[points[i]].push_back({static_cast<uint32_t>(targetCount_),
                                             part * glm::make_vec3(&positions[3 * i]),
                                             part * glm::make_vec3(&normals[3 * i])});
        }
        ++targetCount_;
    }
}

void FbxDeformers::addTo(RigGeometry& geometry, std::span<const uint32_t> points) {
    if (!offsetsAt_.empty()) addMorphTargets(geometry, points);
    if (influencesAt_.empty()) return;
    size_t& most = geometry.influencesPerVertex;
    for (const uint32_t point : points) most = std::max(most, influencesAt_[point].size());
    geometry.influences.resize(points.size() * most);
    for (size_t vertex = 0; vertex < points.size(); ++vertex) {
        std::ranges::copy(influencesAt_[points[vertex]], geometry.influences.data() + vertex * most);
    }
}

void FbxDeformers::addMorphTargets(RigGeometry& geometry, std::span<const uint32_t> points) {
    targetVertices_.add(targetCount_ * points.size());
    geometry.targets.resize(targetCount_);
    for (size_t vertex = 0; vertex < points.size(); ++vertex) {
        const auto add = [&](std::vector<glm::vec3>& offsets, const glm::vec3& offset) {
            if (offset == glm::vec3(0) || !allFinite(offset)) return;
            offsets.resize(points.size());
            offsets[vertex] += offset;
        };
        for (const Offset& offset : offsetsAt_[points[vertex]]) {
            add(geometry.targets[offset.target].positions, offset.position);
            add(geometry.targets[offset.target].normals, offset.normal);
        }
    }
}

}  // namespace wavereel
