// Its names are also those of the renderer's own uniforms.
uniform float fog = 2.0;
uniform sampler2D image;

float daylight(vec2 uv) {
    return length(fract(uv * fog) - 0.5);
}

vec4 shade(vec4 color, vec2 uv) {
    return color * vec4(texture(image, uv).rgb, step(0.3, daylight(uv)));
}
