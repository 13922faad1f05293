uniform vec4 other;

vec4 shade(vec4 color, vec2 uv) {
    return fract(screen_position().y * 36.0) < 0.5 ? color : vec4(other.rgb, color.a);
}
