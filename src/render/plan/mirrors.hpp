#pragma once

#include "render/plan/view_plan.hpp"

// Planar reflections. Each plane that a view's items ask for becomes one more of its texture cameras.

namespace wavereel {

/// Whether the batch is a mirror that this view draws a picture for. Views that are reflections themselves draw none.
bool showsReflection(const ViewPlan& plan, const DrawBatch& batch);

/// What the batch mirrors, at the view's own places and with the bottom row first. A picture to be `bent` has mipmaps,
/// and in its alpha what shaders/post/mirror.frag says. Throws InputError if the view has too many mirrors.
gpu::ImageSpec requestReflection(ViewPlan& plan, const DrawBatch& batch, bool bent);

/// Adds the views that have been asked for.
void planMirrorViews(ViewPlan& plan, const ViewSettings& settings);

/// For one of those views: adds the passes that make its pictures.
void planMirrorPictures(ViewPlan& plan, const MirrorPlan& mirror);

/// Whether the batch is part of the very mirror in which the view looks.
bool liesInMirror(const ViewCamera& camera, const DrawBatch& batch);

/// How far the camera is from a plane that faces it. Parallel rays are taken to come from the height of their picture
/// away.
float heightOver(const glm::vec4& plane, const ViewCamera& camera);

}  // namespace wavereel
