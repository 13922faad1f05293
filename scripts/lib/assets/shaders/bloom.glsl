// Lets what is bright glow into its surroundings.

uniform float threshold = 0.6; // The brightness above which a colour glows.
uniform float strength = 1.0;
uniform float radius = 0.04; // As a share of the picture's height.

vec4 shade(vec4 color, vec2 uv) {
    vec2 reach = radius * source_size().y / source_size();
    // Each sample is blurred to about the gap between the samples.
    float level = log2(max(radius * source_size().y / 3.0, 1.0));
    vec3 glow = vec3(0.0);
    for (int i = 0; i < 24; i++) {
        float outward = (float(i) + 0.5) / 24.0;
        float angle = float(i) * 2.39996; // The golden angle spreads them evenly.
        vec3 seen = source_blurred(uv + vec2(cos(angle), sin(angle)) * sqrt(outward) * reach, level).rgb;
        float brightness = max(seen.r, max(seen.g, seen.b));
        glow += seen * smoothstep(threshold * 0.5, threshold * 1.5, brightness) * (1.0 - outward);
    }
    return vec4(color.rgb + glow * strength / 12.0, color.a);
}
