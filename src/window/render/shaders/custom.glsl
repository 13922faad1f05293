// What a package's shader can call. The shader follows this, in the fragment stage of a program with `image`.

uniform vec4 shader_frame; // xy: the size of the target in pixels; z: the time.
uniform vec4 shader_values[16];

vec4 unpremultiplied(vec4 color) {
    return vec4(color.rgb / max(color.a, 1e-6), color.a);
}

vec4 source(vec2 uv) {
#ifdef GLYPHS
    return vec4(1.0, 1.0, 1.0, texture(image, uv).r);
#else
    return unpremultiplied(texture(image, uv));
#endif
}

vec4 source_blurred(vec2 uv, float level) {
#ifdef GLYPHS
    return source(uv);
#else
    return unpremultiplied(textureLod(image, uv, level));
#endif
}

vec2 source_size() {
    return vec2(textureSize(image, 0));
}

vec2 screen_position() {
    return vec2(gl_FragCoord.x, shader_frame.y - gl_FragCoord.y) / shader_frame.xy;
}

float time() {
    return shader_frame.z;
}
