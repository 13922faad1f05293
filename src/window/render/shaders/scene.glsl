// Instances of a mesh: their SURFACE, their DEPTH as the sun sees it, or flattened into a SHADOW.
// A software rasteriser pays for every instruction in every pixel, so each of these is compiled in only where needed:
//   TEXTURED   It has an image.
//   SHEET      It shows one cell of the image, and none of the neighbours may bleed in.
//   MASKED     It is opaque or clear, by a cutoff.
//   FLASH      It may be turned toward white.
//   CUSTOM     A package's shader has the last word before the fog. It is TEXTURED too.
//   TWO_SIDED  Its back faces show, lit from their own side.
//   PER_PIXEL  Light is worked out for each pixel, with point and spot lights. Otherwise it is for each vertex.
//   SHADOWED   It reads the shadow map.
//   SKINNED    Bones move its vertices.

uniform mat4 world_to_clip; // Of positions relative to the eye, which keeps them precise.
uniform vec4 eye;
uniform vec4 to_sun;
uniform vec4 sunlight;
uniform vec4 ambient;
uniform vec4 fog_color;
uniform vec4 fog; // x: 1 / (far - near); y: near * x.
uniform vec4 shadow_color;
uniform vec4 shadow; // xz: how far a shadow moves for each metre of height; y: the height that it lies at.
uniform vec4 blending; // x: 1 if the pass blends; y: the alpha under which a texel is discarded.
uniform vec4 material; // x: the cutoff; y: 1 if it is mirrored; z: how many lights there are.

// Its length is the distance for the fog. The distance itself would not interpolate across a large triangle.
interpolated vec3 fog_ray;
#ifdef SURFACE
interpolated vec4 vertex_color;
#endif
#ifdef TEXTURED
interpolated vec2 tex_coord;
#endif
#ifdef SHEET
flat interpolated vec4 cell_bounds;
#endif
#ifdef MASKED
interpolated float mask_alpha;
#endif
#ifdef FLASH
flat interpolated float flash;
#endif
#if defined(PER_PIXEL)
interpolated vec3 surface_point; // From the eye.
interpolated vec3 surface_normal;
flat interpolated float glow;
#elif defined(SURFACE) && defined(TWO_SIDED)
interpolated vec3 back_color;
#endif

vec3 daylight(vec3 facing, float sunshine) {
    return ambient.rgb * (0.9 + 0.2 * facing.y) + sunlight.rgb * max(dot(facing, to_sun.xyz), 0.0) * sunshine;
}

#ifdef VERTEX
in vec3 point;
in vec3 normal;
in vec2 uv;
in vec4 point_color;
in vec4 rotation;
in vec3 position;
in vec3 scale;
in vec4 color;
in vec4 surface; // x: glow; y: fog; z: flash.
in vec4 cell; // xy: its corner; zw: its size.

// Emission is drawn by another program than its surface, and must get the same depth.
invariant gl_Position;

vec3 rotate(vec3 v) {
    return v + 2.0 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v);
}

#ifdef SKINNED
uniform sampler2D bones; // 256 to a row. Each has three texels: the top rows of its matrix.
in vec4 bone_indices;
in vec4 bone_weights;
in float first_bone;

mat3x4 bone(float index) {
    int number = int(first_bone + index);
    ivec2 at = ivec2(3 * (number & 255), number >> 8);
    return mat3x4(texelFetch(bones, at, 0), texelFetch(bones, at + ivec2(1, 0), 0), texelFetch(bones, at + ivec2(2, 0), 0));
}
#endif

void main() {
#ifdef SKINNED
    mat3x4 rows = bone(bone_indices.x) * bone_weights.x + bone(bone_indices.y) * bone_weights.y
        + bone(bone_indices.z) * bone_weights.z + bone(bone_indices.w) * bone_weights.w;
    vec3 posed_point = vec4(point, 1.0) * rows;
    // These are the rows of the inverse transpose, times the determinant.
    mat3 cofactors = mat3(cross(rows[1].xyz, rows[2].xyz), cross(rows[2].xyz, rows[0].xyz), cross(rows[0].xyz, rows[1].xyz));
    vec3 posed_normal = normal * cofactors * sign(dot(rows[0].xyz, cofactors[0]));
#else
    vec3 posed_point = point;
    vec3 posed_normal = normal;
#endif
    vec3 from_eye = position - eye.xyz + rotate(posed_point * scale);
#ifdef SHADOW
    float height = from_eye.y + eye.y - shadow.y;
    // What is underground casts nothing.
    gl_ClipDistance[0] = height;
    from_eye += vec3(shadow.x, -1.0, shadow.z) * height;
    fog_ray = from_eye * fog.x;
#else
    fog_ray = from_eye * fog.x * surface.y;
#endif
#ifdef SURFACE
    // This is the normal divided by the scale, in a form that survives a scale of zero.
    vec3 scaled_normal = posed_normal * abs(scale.yzx * scale.zxy) * (step(0.0, scale) * 2.0 - 1.0);
    vec3 world_normal = rotate(scaled_normal) * inversesqrt(max(dot(scaled_normal, scaled_normal), 1e-30));
    vertex_color = point_color * color / 65025.0;
#ifdef MASKED
    vertex_color.a = color.a / 255.0;
#endif
#ifdef PER_PIXEL
    surface_point = from_eye;
    surface_normal = world_normal;
    glow = surface.x / 255.0;
#else
#ifdef TWO_SIDED
    back_color = vertex_color.rgb * mix(daylight(-world_normal, 1.0), vec3(1.0), surface.x / 255.0);
#endif
    vertex_color.rgb *= mix(daylight(world_normal, 1.0), vec3(1.0), surface.x / 255.0);
#endif
#endif
#ifdef TEXTURED
    tex_coord = cell.xy + uv * cell.zw;
#endif
#ifdef SHEET
    cell_bounds = cell;
#endif
#ifdef MASKED
    mask_alpha = point_color.a / 255.0;
#endif
#ifdef FLASH
    flash = surface.z / 255.0;
#endif
    gl_Position = world_to_clip * vec4(from_eye, 1.0);
}
#endif

#ifdef FRAGMENT
uniform sampler2D image;
out vec4 pixel;

// A CUSTOM shader goes here.

// Premultiplied.
vec4 texel() {
#if defined(SHEET)
    // The filter reaches half a texel, and further in a mipmap.
    vec2 size = vec2(textureSize(image, 0));
    vec2 along_x = dFdx(tex_coord);
    vec2 along_y = dFdy(tex_coord);
    float reach = max(0.5, max(length(along_x * size), length(along_y * size)));
    vec2 margin = min(reach / size, cell_bounds.zw / 2.0);
    vec2 inside = min(max(tex_coord, cell_bounds.xy + margin), cell_bounds.xy + cell_bounds.zw - margin);
    // In a mipmap whose texels are larger than the cell, no margin would do.
    float sharpening = min(1.0, min(cell_bounds.z * size.x, cell_bounds.w * size.y) / (2.0 * reach));
    return textureGrad(image, inside, along_x * sharpening, along_y * sharpening);
#elif defined(TEXTURED)
    return texture(image, tex_coord);
#else
    return vec4(1.0);
#endif
}

#ifdef SHADOWED
uniform sampler2D shadow_map;
uniform mat4 cascades[2]; // From the eye's space to each one's clip space.
uniform vec4 cascade_sizes; // xy: how far each reaches; zw: the side of each one's texels, in metres.

// The share of the sun that a point gets.
float sunshine_at(vec3 point, vec3 facing) {
    float range = length(point);
    bool is_near = range < cascade_sizes.x;
    // Stepping off the surface keeps it from shading itself.
    vec3 lifted = point + (facing * 1.6 + to_sun.xyz * 0.5) * (is_near ? cascade_sizes.z : cascade_sizes.w);
    vec3 place = (is_near ? cascades[0] * vec4(lifted, 1.0) : cascades[1] * vec4(lifted, 1.0)).xyz * 0.5 + 0.5;
    float side = float(textureSize(shadow_map, 0).y);
    vec2 at = clamp(place.xy * side - 0.5, 0.0, side - 2.0) + vec2(is_near ? 0.0 : side, 0.0);
    ivec2 corner = ivec2(at);
    vec4 depths = vec4(
        texelFetch(shadow_map, corner, 0).r,
        texelFetch(shadow_map, corner + ivec2(1, 0), 0).r,
        texelFetch(shadow_map, corner + ivec2(0, 1), 0).r,
        texelFetch(shadow_map, corner + ivec2(1, 1), 0).r);
    vec4 lit = step(place.z, depths);
    vec2 rows = mix(lit.xz, lit.yw, fract(at.x));
    return max(mix(rows.x, rows.y, fract(at.y)), smoothstep(0.85, 1.0, range / cascade_sizes.y));
}
#endif

#ifdef PER_PIXEL
uniform vec4 lights[3 * 16]; // For each: its position and range; its colour; its cone.

vec3 light_at(vec3 point, vec3 facing) {
#ifdef SHADOWED
    vec3 sum = daylight(facing, sunshine_at(point, facing));
#else
    vec3 sum = daylight(facing, 1.0);
#endif
    for (int first = 0; first < 3 * int(material.z); first += 3) {
        vec3 ray = point - lights[first].xyz;
        float range = max(length(ray), 1e-6);
        ray /= range;
        float left = max(1.0 - range / lights[first].w, 0.0);
        float cone = smoothstep(0.0, 1.0, dot(lights[first + 2].xyz, ray) + lights[first + 2].w);
        sum += lights[first + 1].rgb * max(-dot(facing, ray), 0.0) * left * left * cone;
    }
    return sum;
}
#endif

void main() {
    float fog_amount = clamp(length(fog_ray) - fog.y, 0.0, 1.0);
    vec4 sampled = texel();
    float coverage = sampled.a;
#if defined(MASKED)
    if (sampled.a * mask_alpha < material.x) discard;
    coverage = 1.0;
#elif defined(TEXTURED) && !defined(CUSTOM)
    if (sampled.a < blending.y) discard;
#endif

#if defined(SHADOW)
    // The ground is already fogged, and only what is left of its own colour should darken.
    pixel = vec4(mix(shadow_color.rgb, fog_color.rgb, fog_amount), shadow_color.a * (1.0 - fog_amount * fog_amount));
#elif defined(DEPTH)
    pixel = vec4(1.0);
#else
    vec3 lit = vertex_color.rgb;
#ifdef TWO_SIDED
    bool is_back = gl_FrontFacing == (material.y > 0.5);
#else
    const bool is_back = false;
#endif
#if defined(PER_PIXEL)
    vec3 facing = surface_normal * inversesqrt(max(dot(surface_normal, surface_normal), 1e-30));
    lit *= mix(light_at(surface_point, is_back ? -facing : facing), vec3(1.0), glow);
#elif defined(TWO_SIDED)
    if (is_back) lit = back_color;
#endif
    float alpha = vertex_color.a;
#ifdef TEXTURED
    lit *= sampled.rgb / max(sampled.a, 1e-6);
    alpha *= coverage;
#ifdef CUSTOM
    vec4 shaded = clamp(run_shader(vec4(lit, alpha), tex_coord), 0.0, 1.0);
    if (shaded.a < blending.y) discard;
    lit = shaded.rgb;
    alpha = shaded.a;
#endif
    alpha = mix(1.0, alpha, blending.x);
#endif
#ifdef FLASH
    lit = mix(lit, vec3(1.0), flash);
#endif
    pixel = vec4(mix(lit, fog_color.rgb, fog_amount), alpha);
#endif
}
#endif
