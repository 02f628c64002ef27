#version 300 es

layout(location = 0) in vec3 position;
layout(location = 1) in mat4x3 placement;
layout(location = 5) in vec4 colour;
layout(location = 6) in vec4 identity;
layout(location = 7) in vec3 normal;
layout(location = 8) in vec4 tint;
layout(location = 9) in vec2 uv;

uniform vec3 target;
uniform mat3 rotation;
// From the eye's frame to clip space: three scales, and the depth of the model's centre.
uniform vec4 projection;
uniform vec4 section;
// As in `part.frag`.
const int MATERIAL = 4;
uniform highp int ink;
uniform vec4 material[5];

out vec3 seen;
out vec3 skinNormal;
out vec4 skinTint;
out vec3 corner;
out vec2 skinUv;
out float beyondSection;
flat out vec4 partColour;
flat out vec4 partIdentity;

void main() {
  vec3 world = placement * vec4(position, 1.0);
  seen = rotation * (world - target);
  // A sprite's "normal" is the offset from its pivot, which stays in the plane of the screen.
  if (ink == MATERIAL && material[3].y > 0.0) seen += normal - rotation * normal;
  corner = vec3(equal(ivec3(gl_VertexID % 3), ivec3(0, 1, 2)));
  beyondSection = dot(section, vec4(world, 1.0));
  skinNormal = rotation * (placement * vec4(normal, 0.0));
  skinTint = tint;
  skinUv = uv;
  partColour = colour;
  partIdentity = identity;
  gl_Position = vec4((seen - vec3(0.0, 0.0, projection.w)) * projection.xyz, 1.0);
}
