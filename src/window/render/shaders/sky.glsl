// A dome at infinity, coloured by elevation.

uniform mat4 world_to_clip;
uniform vec4 horizon;
uniform vec4 middle;
uniform vec4 zenith;

interpolated vec3 vertex_color;

#ifdef VERTEX
in vec3 point;

void main() {
    float degrees_up = degrees(asin(clamp(point.y, 0.0, 1.0)));
    float low = min(degrees_up / 12.0, 1.0);
    float high = 1.0 - clamp((degrees_up - 12.0) / 60.0, 0.0, 1.0);
    // Both halves ease, or the eye would see a line where they meet.
    vec3 lower_half = mix(horizon.rgb, middle.rgb, low * (1.4 - 0.4 * low));
    vertex_color = mix(lower_half, zenith.rgb, 1.0 - high * high * high * high);
    gl_Position = (world_to_clip * vec4(point, 0.0)).xyww;
}
#endif

#ifdef FRAGMENT
out vec4 pixel;

void main() {
    // Noise of one step hides the bands of a slow gradient.
    float noise = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5;
    pixel = vec4(vertex_color + noise / 255.0, 1.0);
}
#endif
