#version 300 es
precision highp float;

// The values of `Ink` in `painter.rs`.
const int FACE = 0, EDGE = 1, CUT = 2, IDENTITY = 3, MATERIAL = 4;
uniform highp int ink;

// An object's material: colour and alpha; emission and clarity; roughness, metalness, clearcoat and cutout; whether it is
// unlit, a sprite, a wire frame and patchy; its blend, whether its opaque parts are drawn already, and whether this is the
// clear pass.
uniform vec4 material[5];
uniform sampler2D maps[5];
const float REPLACE = 0.0, ADD = 2.0, MULTIPLY = 3.0, SUBTRACT = 4.0, OPAQUE = 0.95;
// From the eye's frame to clip space.
uniform vec4 projection;

in vec3 seen;
in vec3 skinNormal;
in vec4 skinTint;
in vec3 corner;
in vec2 skinUv;
in float beyondSection;
flat in vec4 partColour;
flat in vec4 partIdentity;

out vec4 pixel;

float light(vec3 normal) {
  return 0.56 + 0.24 * max(dot(normal, normalize(vec3(-0.35, 0.75, 0.55))), 0.0) + 0.26 * max(normal.z, 0.0);
}

// `room` and `studio` follow `studio.rs` of the core, which explains them.
const vec3 KEY = vec3(-0.398, 0.648, 0.648), FILL = vec3(0.8, 0.0, 0.6);

float room(vec3 direction, float roughness) {
  float blur = 0.12 + 0.8 * roughness, gloss = 1.0 - roughness;
  float walls = 0.3 + 0.65 * smoothstep(-0.25 - blur, -0.25 + blur, direction.y);
  float doorway = 1.0 - smoothstep(0.0, 0.2 + blur / 2.0, abs(direction.x - 0.5));
  float lamp = smoothstep(0.95 - blur * blur, 1.0, dot(direction, KEY));
  float bands = smoothstep(0.0, 1.0, 2.0 * abs(fract(2.5 * direction.x + 1.5 * direction.y) - 0.5));
  return walls * (1.0 - 0.75 * gloss * doorway) * (1.0 + gloss * gloss * (0.9 * bands - 0.3)) + lamp * (0.3 + 6.0 * gloss * gloss * gloss * gloss);
}

vec3 studio(vec3 colour, vec3 emission, vec3 normal, float roughness, float metalness) {
  vec3 toViewer = normalize(vec3(seen.xy * projection.z, 3.0));
  float diffuse = 0.36 + 0.1 * normal.y + 0.6 * max(dot(normal, KEY), 0.0) + 0.24 * max(dot(normal, FILL), 0.0);
  float cosine = clamp(dot(normal, toViewer), 0.0, 1.0), grazing = pow(1.0 - cosine, 5.0), gloss = 1.0 - roughness;
  vec3 mirrored = normal * 2.0 * cosine - toViewer;
  vec3 headOn = mix(vec3(0.04 * (0.2 + 0.8 * gloss)), colour, metalness);
  vec3 reflected = (headOn + max(gloss - headOn, 0.0) * grazing) * room(mirrored, roughness);
  float coat = material[2].z * (0.04 + grazing / 2.0) * room(mirrored, 0.1);
  vec3 lit = colour * diffuse * (1.0 - metalness) + reflected + emission + coat;
  float peak = max(max(lit.r, lit.g), max(lit.b, 1.0));
  return mix(lit / peak, vec3(1.0), 0.08 * (1.0 - 1.0 / peak));
}

vec4 coated() {
  vec4 base = material[0] * skinTint * texture(maps[0], skinUv);
  vec3 emission = material[1].rgb * texture(maps[1], skinUv).rgb;
  float alpha = base.a * texture(maps[2], skinUv).g;
  vec2 finish = material[2].xy * vec2(texture(maps[3], skinUv).g, texture(maps[4], skinUv).b);
  vec3 toEdges = corner / fwidth(corner), normal = normalize(gl_FrontFacing ? skinNormal : -skinNormal);
  if (alpha < material[2].w || material[3].z > 0.0 && min(toEdges.x, min(toEdges.y, toEdges.z)) > 1.0) discard;

  float blend = material[4].x, opacity = min(blend == REPLACE ? 1.0 : alpha, 1.0 - material[1].a);
  bool isClearPass = material[4].z > 0.0;
  if (isClearPass ? material[4].y > 0.0 && opacity >= OPAQUE : opacity < OPAQUE) discard;
  vec3 colour = base.rgb;
  if (material[3].x == 0.0) {
    colour = studio(colour, emission, normal, finish.x, finish.y);
    float rim = pow(1.0 - min(abs(normal.z), 1.0), 3.0);
    if (isClearPass && material[3].zw == vec2(0.0)) {
      colour *= 0.9 - 0.6 * rim;
      opacity = min(opacity * (1.0 + 2.0 * rim), 1.0);
    }
  }
  colour = pow(clamp(colour, 0.0, 1.0), vec3(1.0 / 2.2));
  // The canvas is clear where nothing is drawn, so the other blends are made of this one.
  if (blend == SUBTRACT) colour = 1.0 - colour;
  float most = max(colour.r, max(colour.g, colour.b)), least = min(colour.r, min(colour.g, colour.b));
  if (blend == ADD) return vec4(colour / max(most, 0.01), opacity * most);
  if (blend >= MULTIPLY) return vec4((colour - least) / max(1.0 - least, 0.01), opacity * (1.0 - least));
  return vec4(colour, isClearPass ? opacity : 1.0);
}

void main() {
  vec4 colour = partColour;
  if (ink == FACE) {
    colour.rgb *= light(normalize(cross(normalize(dFdx(seen)), normalize(dFdy(seen)))));
  } else if (ink == MATERIAL) {
    colour = coated();
  } else if (ink == CUT) {
    // Grey turns dark, as cut walls are in a drawing. A colour means something, and has to stay what the legend shows.
    float chroma = max(colour.r, max(colour.g, colour.b)) - min(colour.r, min(colour.g, colour.b));
    colour.rgb *= mix(0.48, 1.0, smoothstep(0.12, 0.24, chroma)) * (mod(gl_FragCoord.x + gl_FragCoord.y, 16.0) < 2.5 ? 0.65 : 1.0);
  } else if (ink == EDGE) {
    colour = colour.a == 1.0 ? vec4(colour.rgb * 0.15, 1.0) : vec4(colour.rgb * 0.7, min(5.0 * colour.a, 1.0));
  }
  if (beyondSection > 0.0) discard;
  pixel = ink == IDENTITY ? partIdentity : vec4(colour.rgb * colour.a, colour.a);
}
