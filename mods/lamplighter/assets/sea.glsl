// Pale ripples that drift. The look's uv runs from 0 to 1 over `metres`.
uniform float metres = 1.0;

vec4 shade(vec4 color, vec2 uv) {
    vec2 place = uv * metres;
    float t = time();
    float wave = sin(place.x * 1.3 + t * 0.7 + 1.5 * sin(place.y * 0.6)) + sin(place.y * 3.1 - t + sin(place.x * 0.5));
    float nearness = 1.0 - smoothstep(0.2, 1.5, length(fwidth(place)));
    return vec4(color.rgb * (1.0 + nearness * (0.04 * wave + 0.16 * smoothstep(1.5, 1.9, wave))), color.a);
}
