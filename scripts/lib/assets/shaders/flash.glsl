// Turns the picture toward one colour.

uniform vec3 tint = vec3(1.0);
uniform float amount = 0.5;

vec4 shade(vec4 color, vec2 uv) {
    return vec4(mix(color.rgb, tint, amount), color.a);
}
