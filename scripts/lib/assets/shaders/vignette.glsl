// Darkens the picture toward its corners.

uniform vec4 tint = vec4(0.0, 0.0, 0.0, 0.7); // The colour in the corners. Its alpha is the strength.
uniform float start = 0.4; // Where it begins: 0 in the middle, 1 in the corners.

vec4 shade(vec4 color, vec2 uv) {
    float outward = length(screen_position() - 0.5) * sqrt(2.0);
    return vec4(mix(color.rgb, tint.rgb, tint.a * smoothstep(start, 1.0, outward)), color.a);
}
