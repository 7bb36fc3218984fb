#include "scene/importing/named_assets.hpp"

#include <algorithm>
#include <span>

#include <fmt/format.h>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "scene/importing/colliders.hpp"
#include "scene/importing/import.hpp"
#include "scene/importing/json_values.hpp"
#include "scene/importing/particles.hpp"
#include "scene/importing/renderers.hpp"

namespace wavereel::importing {
namespace {

bool namesFile(const Json* value, UnityFile kind) {
    return value != nullptr && value->isString() && unityFileKind(value->text) == kind;
}

std::span<Json> oneOrList(Json* value) {
    if (value == nullptr) return {};
    return value->isArray() ? std::span(value->items) : std::span(value, 1);
}

std::span<Json> entriesOf(Json* map) {
    return map != nullptr && map->isObject() ? std::span(map->items) : std::span<Json>();
}

/// Gives `own` the members that it lacks. A texture's tiling, say, joins the file that the material has.
void addMissingMembers(Json& own, Json saved) {
    for (Json& member : saved.items) {
        Json* given = own.find(member.key);
        if (given == nullptr) {
            own.items.push_back(std::move(member));
        } else if (member.key == "properties" && given->isObject()) {
            addMissingMembers(*given, std::move(member));
        } else if (given->isObject() && !given->find("file") && !given->find("pattern") && !given->find("camera") &&
                   !given->find("keys")) {
            if (member.isObject())
                addMissingMembers(*given, std::move(member));
            else if (member.isString())
                put(*given, "file", std::move(member));
        }
    }
}

/// A body that names no collider collides with all that its prefab draws.
void giveColliders(Json& body, const Json& colliders) {
    if (body.isString()) {
        Json type = body;
        body.type = Json::Type::Object;
        body.text.clear();
        put(body, "type", std::move(type));
    }
    if (body.isObject() && body.find("collider") == nullptr) blame(put(body, "collider", colliders), body.location());
}

class AssetExpander {
public:
    AssetExpander(Json& document, const LoadContext& context) : document_(document), context_(context) {}

    void run() {
        for (Json& material : entriesOf(document_.find("materials"))) expandMaterial(material, true);
        for (Json& sky : oneOrList(document_.find("background"))) expandMaterial(sky, false);
        Json* camera = document_.find("camera");
        for (Json& effect : oneOrList(camera != nullptr ? camera->find("effects") : nullptr))
            expandMaterial(effect, false);
        for (Json& other : entriesOf(document_.find("cameras"))) expandMaterial(other, false);
        for (Json& simulation : entriesOf(document_.find("simulations"))) expandMaterial(simulation, false);

        for (const Json& material : entriesOf(document_.find("materials")))
            ownMaterials_.insert(materialNames_.take(material.key));
        for (const Json& object : entriesOf(document_.find("objects"))) objectNames_.take(object.key);
        for (const Json& emitter : entriesOf(document_.find("particles"))) emitterNames_.take(emitter.key);
        for (const char* section : {"objects", "projectors"}) {
            for (Json& entry : entriesOf(document_.find(section))) {
                for (Json& name : oneOrList(entry.find("material"))) addMaterialNamed(name);
                if (namesFile(entry.find("mesh"), UnityFile::Prefab))
                    attempt(*entry.find("mesh"), [&](auto& file, auto& files) { expandPrefab(entry, file, files); });
            }
        }
        for (Json& emitter : entriesOf(document_.find("particles"))) {
            for (Json* user : {&emitter, emitter.find("trail")}) {
                if (Json* name = user != nullptr ? user->find("material") : nullptr) addMaterialNamed(*name);
            }
        }
        addEntries("materials", std::move(materials_));
        addEntries("objects", std::move(objects_));
        addEntries("particles", std::move(emitters_));
        if (failed_) context_.diagnostics.throwIfErrors();
    }

private:
    struct Prefab {
        Json objects;
        Json colliders;
        Json emitters;
    };

    using Renaming = std::unordered_map<std::string, std::string>;
    using Action = std::function<void(const std::filesystem::path&, AssetFiles&)>;

    /// The action may replace `name`.
    void attempt(const Json& name, const Action& action) {
        const SourceLocation where = name.location();
        std::string written = name.text;
        std::ranges::replace(written, '\\', '/');
        const std::filesystem::path file = name.source ? name.source->folder / written : std::filesystem::path(written);
        const size_t before = context_.diagnostics.all().size();
        try {
            const std::filesystem::path root = unity::Project(file, context_.inputs).root();
            action(file,
                   projects_.try_emplace(root.empty() ? file.parent_path() : root, file, context_).first->second.files);
        } catch (const InputError& failure) {
            context_.diagnostics.add(failure, where);
        }
        failed_ = failed_ || std::ranges::count(std::span(context_.diagnostics.all()).subspan(before), Severity::Error,
                                                &Diagnostic::severity) > 0;
    }

    /// `entry` is the file's name, or keys whose `shader` is.
    void expandMaterial(Json& entry, bool takesQueue) {
        const Json* name = entry.isObject() ? entry.find("shader") : &entry;
        if (!namesFile(name, UnityFile::Material)) return;
        attempt(*name, [&](const std::filesystem::path& file, AssetFiles& files) {
            ImportedMaterial material = MaterialReader(files).read(file);
            std::erase_if(entry.items, [](const Json& member) { return member.key == "shader"; });
            entry.type = Json::Type::Object;
            entry.text.clear();
            addMissingMembers(entry, takesQueue ? std::move(material.keys) : shaderKeysOf(std::move(material)));
        });
    }

    /// The file becomes a material that is called as the file is.
    void addMaterialNamed(Json& name) {
        if (!namesFile(&name, UnityFile::Material) || ownMaterials_.contains(name.text)) return;
        const auto [known, isNew] = fileMaterials_.try_emplace({name.source ? name.source->folder : "", name.text});
        if (isNew) {
            known->second = materialNames_.take(std::filesystem::path(name.text).stem());
            expandMaterial(put(materials_, known->second, name), true);
        }
        name.text = known->second;
    }

    void expandPrefab(Json& holder, const std::filesystem::path& file, AssetFiles& files) {
        const auto [known, isNew] = prefabs_.try_emplace(file);
        auto& [objects, colliders, emitters] = known->second;
        if (isNew) {
            UniqueNames partNames;
            Conversion conversion(file, files, partNames, materialNames_);
            addRenderers(conversion);
            emitters = emittersOf(conversion);
            colliders = collidersOfMeshes(conversion);
            objects = conversion.takeObjects();
            for (Json& material : conversion.takeMaterials().items) materials_.items.push_back(std::move(material));
            conversion.noteLeftOut(file);
            if (objects.items.empty() && !context_.diagnostics.hasErrors())
                throw InputError(fmt::format("the prefab \"{}\" has no mesh to draw", file.string()));
        }
        if (std::ssize(objects_.items) + std::ssize(objects.items) > limits::copies)
            throw InputError(
                fmt::format("the scene's prefabs have more than {} objects, which is the limit", limits::copies));
        std::erase_if(holder.items, [](const Json& member) { return member.key == "mesh"; });
        addEmitters(holder, emitters, addInstance(holder, objects));
        const bool hasMesh = holder.find("mesh") != nullptr;
        if (Json* body = holder.find("body"); body != nullptr && (!hasMesh || colliders.items.size() > 1))
            giveColliders(*body, colliders);
        if (const Json* clip = holder.find("clip"); clip != nullptr && !hasMesh && !objects.items.empty())
            throw InputError(clip->location(),
                             R"(a prefab plays its own clips; for another, make its model the "mesh")");
    }

    /// The holder's place stands for the root's position, and what it says of drawing goes for every part.
    /// Returns each part's name in the scene.
    Renaming addInstance(Json& holder, Json parts) {
        constexpr std::string_view passedOn = "material cast_shadows receive_shadows layer framed";
        const std::vector<Json> own = holder.items;
        std::erase_if(holder.items, [](const Json& member) { return member.key == "material"; });
        Renaming renamed;
        for (Json& part : parts.items) {
            Json* parent = part.find("parent");
            if (parent != nullptr) parent->text = renamed[parent->text];
            const bool isRoot = parent == nullptr;
            const bool isDrawn = part.find("mesh") != nullptr;
            std::erase_if(part.items, [&](const Json& member) {
                return (isRoot && member.key == "position") || member.key == "layer" ||
                       (isAmong(member.key, passedOn) && std::ranges::count(own, member.key, &Json::key) > 0);
            });
            for (const Json& member : own) {
                if (isDrawn && isAmong(member.key, passedOn)) part.items.push_back(member);
            }
            if (isRoot && !part.find("rotation") && !part.find("scale") && !holder.find("mesh")) {
                renamed[part.key] = holder.key;
                addMissingMembers(holder, std::move(part));
                continue;
            }
            if (isRoot) put(part, "parent", textJson(holder.key));
            part.key = renamed[part.key] = objectNames_.take(holder.key + '/' + part.key);
            objects_.items.push_back(std::move(part));
        }
        return renamed;
    }

    /// Each is called as its parent is, and takes the holder's `layer` and `framed`.
    void addEmitters(const Json& holder, Json emitters, const Renaming& renamed) {
        for (Json& emitter : emitters.items) {
            Json& parent = *emitter.find("parent");
            parent.text = renamed.at(parent.text);
            emitter.key = emitterNames_.take(parent.text);
            std::erase_if(emitter.items, [](const Json& member) { return member.key == "layer"; });
            for (const char* key : {"layer", "framed"}) {
                if (const Json* own = holder.find(key)) emitter.items.push_back(*own);
            }
            emitters_.items.push_back(std::move(emitter));
        }
    }

    void addEntries(const char* section, Json entries) {
        if (entries.items.empty()) return;
        Json& map =
            document_.find(section) != nullptr ? *document_.find(section) : put(document_, section, objectJson());
        if (map.isObject()) std::ranges::move(entries.items, std::back_inserter(map.items));
        blame(map, document_.location());
    }

    Json& document_;
    const LoadContext& context_;
    std::map<std::filesystem::path, OpenProject> projects_;
    std::map<std::filesystem::path, Prefab> prefabs_;
    std::map<std::pair<std::filesystem::path, std::string>, std::string> fileMaterials_;
    std::set<std::string> ownMaterials_;
    UniqueNames objectNames_;
    UniqueNames materialNames_;
    UniqueNames emitterNames_;
    Json materials_ = objectJson();
    Json objects_ = objectJson();
    Json emitters_ = objectJson();
    bool failed_ = false;
};

}  // namespace

void expandNamedAssets(Json& document, const LoadContext& context) {
    AssetExpander(document, context).run();
}

}  // namespace wavereel::importing
