#version 300 es
precision highp float;

// The values of `Ink` in `painter.rs`.
const int FACE = 0, EDGE = 1, CUT = 2, IDENTITY = 3, MATERIAL = 4;
uniform int ink;

// An object's material: colour and opacity; emission and gloss; whether it is unlit, and its cutout.
uniform vec4 material[3];
uniform sampler2D maps[3];

in vec3 seen;
in vec3 skinNormal;
in vec3 skinTint;
in vec2 skinUv;
in float beyondSection;
flat in vec4 partColour;
flat in vec4 partIdentity;

out vec4 pixel;

float light(vec3 normal) {
  return 0.56 + 0.34 * max(dot(normal, normalize(vec3(-0.35, 0.75, 0.55))), 0.0) + 0.26 * max(normal.z, 0.0);
}

vec4 coated() {
  vec4 texel = texture(maps[0], skinUv);
  vec3 colour = material[0].rgb * skinTint * texel.rgb;
  vec3 emission = material[1].rgb * texture(maps[1], skinUv).rgb;
  if (texel.a * texture(maps[2], skinUv).g < material[2].y) discard;
  if (material[2].x == 0.0) {
    vec3 normal = normalize(gl_FrontFacing ? skinNormal : -skinNormal);
    float glint = pow(max(dot(normal, vec3(-0.22, 0.36, 0.907)), 0.0), 64.0) * material[1].a * material[1].a * 0.3;
    colour = colour * pow(light(normal), 2.2) + emission + glint;
  }
  return vec4(pow(clamp(colour, 0.0, 1.0), vec3(1.0 / 2.2)), material[0].a);
}

void main() {
  vec4 colour = partColour;
  if (ink == FACE) {
    colour.rgb *= light(normalize(cross(normalize(dFdx(seen)), normalize(dFdy(seen)))));
  } else if (ink == MATERIAL) {
    colour = coated();
  } else if (ink == CUT) {
    colour.rgb *= mod(gl_FragCoord.x + gl_FragCoord.y, 16.0) < 2.5 ? 0.3 : 0.48;
  } else if (ink == EDGE) {
    colour = colour.a == 1.0 ? vec4(colour.rgb * 0.15, 1.0) : vec4(colour.rgb * 0.7, min(5.0 * colour.a, 1.0));
  }
  if (beyondSection > 0.0) discard;
  pixel = ink == IDENTITY ? partIdentity : vec4(colour.rgb * colour.a, colour.a);
}
