vec4 shade(vec4 color, vec2 uv) {
    return source(vec2(uv.x, 1.0 - uv.y));
}
