#version 300 es
precision highp float;

// The values of `Ink` in `painter.rs`.
const int FACE = 0, EDGE = 1, CUT = 2, IDENTITY = 3;
uniform int ink;

in vec3 seen;
in float beyondSection;
flat in vec4 partColour;
flat in vec4 partIdentity;

out vec4 pixel;

void main() {
  vec3 normal = normalize(cross(normalize(dFdx(seen)), normalize(dFdy(seen))));
  if (beyondSection > 0.0) discard;
  vec4 colour = partColour;
  if (ink == IDENTITY) {
    pixel = partIdentity;
    return;
  } else if (ink == FACE) {
    float key = max(dot(normal, normalize(vec3(-0.35, 0.75, 0.55))), 0.0);
    colour.rgb *= 0.52 + 0.36 * key + 0.24 * normal.z;
  } else if (ink == CUT) {
    colour.rgb *= mod(gl_FragCoord.x + gl_FragCoord.y, 9.0) < 1.5 ? 0.36 : 0.52;
  } else if (colour.a == 1.0) {
    colour = vec4(colour.rgb * 0.3, 0.7);
  } else {
    colour = vec4(colour.rgb * 0.7, min(2.6 * colour.a, 0.9));
  }
  pixel = vec4(colour.rgb * colour.a, colour.a);
}
