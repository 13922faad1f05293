vec4 shade(vec4 color, vec2 uv) {
    return vec4(1.0 - color.rgb, color.a);
}
