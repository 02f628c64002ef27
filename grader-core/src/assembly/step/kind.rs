//! The entity types that the reader knows. Any other is [`Kind::Other`].

macro_rules! kinds {
    ($($variant:ident = $($keyword:literal)|+,)*) => {
        /// An entity type. Subtypes that add nothing we read share their supertype's variant.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        pub(super) enum Kind {
            Other,
            $($variant,)*
        }

        impl Kind {
            pub fn of(keyword: &[u8]) -> Self {
                match keyword {
                    $($($keyword)|+ => Self::$variant,)*
                    _ => Self::Other,
                }
            }
        }
    };
}

kinds! {
    // Geometry, topology, units and styles: reached by reference only.
    Point = b"CARTESIAN_POINT",
    Direction = b"DIRECTION",
    Vector = b"VECTOR",
    Axis = b"AXIS1_PLACEMENT",
    Frame2d = b"AXIS2_PLACEMENT_2D",
    Frame = b"AXIS2_PLACEMENT_3D",
    Operator = b"CARTESIAN_TRANSFORMATION_OPERATOR_3D",
    Line = b"LINE",
    Circle = b"CIRCLE",
    Ellipse = b"ELLIPSE",
    Hyperbola = b"HYPERBOLA",
    Parabola = b"PARABOLA",
    Polyline = b"POLYLINE",
    BoundedCurve = b"BOUNDED_CURVE",
    SplineCurve = b"B_SPLINE_CURVE",
    KnottedCurve = b"B_SPLINE_CURVE_WITH_KNOTS",
    BezierCurve = b"BEZIER_CURVE",
    UniformCurve = b"UNIFORM_CURVE",
    QuasiUniformCurve = b"QUASI_UNIFORM_CURVE",
    RationalCurve = b"RATIONAL_B_SPLINE_CURVE",
    TrimmedCurve = b"TRIMMED_CURVE",
    CompositeCurve = b"COMPOSITE_CURVE" | b"COMPOSITE_CURVE_ON_SURFACE" | b"BOUNDARY_CURVE" | b"OUTER_BOUNDARY_CURVE",
    OffsetCurve = b"OFFSET_CURVE_3D",
    CurveReplica = b"CURVE_REPLICA",
    SurfaceCurve = b"SURFACE_CURVE" | b"SEAM_CURVE" | b"INTERSECTION_CURVE" | b"BOUNDED_SURFACE_CURVE",
    Pcurve = b"PCURVE" | b"BOUNDED_PCURVE",
    Definitional = b"DEFINITIONAL_REPRESENTATION",
    Plane = b"PLANE",
    Cylinder = b"CYLINDRICAL_SURFACE",
    Cone = b"CONICAL_SURFACE",
    Sphere = b"SPHERICAL_SURFACE",
    Torus = b"TOROIDAL_SURFACE" | b"DEGENERATE_TOROIDAL_SURFACE",
    Extrusion = b"SURFACE_OF_LINEAR_EXTRUSION",
    Revolution = b"SURFACE_OF_REVOLUTION",
    OffsetSurface = b"OFFSET_SURFACE",
    SurfaceReplica = b"SURFACE_REPLICA",
    TrimmedSurface = b"RECTANGULAR_TRIMMED_SURFACE",
    CurveBoundedSurface = b"CURVE_BOUNDED_SURFACE",
    BoundedSurface = b"BOUNDED_SURFACE",
    SplineSurface = b"B_SPLINE_SURFACE",
    KnottedSurface = b"B_SPLINE_SURFACE_WITH_KNOTS",
    BezierSurface = b"BEZIER_SURFACE",
    UniformSurface = b"UNIFORM_SURFACE",
    QuasiUniformSurface = b"QUASI_UNIFORM_SURFACE",
    RationalSurface = b"RATIONAL_B_SPLINE_SURFACE",
    Vertex = b"VERTEX_POINT",
    Edge = b"EDGE_CURVE",
    Subedge = b"SUBEDGE",
    OrientedEdge = b"ORIENTED_EDGE" | b"SEAM_EDGE",
    EdgeLoop = b"EDGE_LOOP",
    VertexLoop = b"VERTEX_LOOP",
    PolyLoop = b"POLY_LOOP",
    Bound = b"FACE_BOUND" | b"FACE_OUTER_BOUND",
    Face = b"ADVANCED_FACE" | b"FACE_SURFACE",
    BareFace = b"FACE",
    OrientedFace = b"ORIENTED_FACE",
    ClosedShell = b"CLOSED_SHELL",
    OpenShell = b"OPEN_SHELL" | b"CONNECTED_FACE_SET",
    OrientedShell = b"ORIENTED_CLOSED_SHELL" | b"ORIENTED_OPEN_SHELL",
    SurfaceModel = b"SHELL_BASED_SURFACE_MODEL" | b"FACE_BASED_SURFACE_MODEL",
    GeometricSet = b"GEOMETRIC_SET" | b"GEOMETRIC_CURVE_SET",
    TessellatedSet = b"TESSELLATED_GEOMETRIC_SET",
    // What a shape may list beside its bodies: wires, points and values.
    Bodiless = b"EDGE_BASED_WIREFRAME_MODEL" | b"SHELL_BASED_WIREFRAME_MODEL" | b"TESSELLATED_CURVE_SET" | b"TESSELLATED_WIRE"
        | b"TESSELLATED_POINT_SET" | b"COORDINATES_LIST" | b"PATH" | b"OPEN_PATH" | b"ORIENTED_PATH" | b"CONNECTED_EDGE_SET"
        | b"POINT_ON_CURVE" | b"POINT_ON_SURFACE" | b"POINT_REPLICA" | b"OFFSET_CURVE_2D" | b"PLANAR_BOX" | b"PLANAR_EXTENT"
        | b"DESCRIPTIVE_REPRESENTATION_ITEM" | b"MEASURE_REPRESENTATION_ITEM" | b"VALUE_REPRESENTATION_ITEM"
        | b"INTEGER_REPRESENTATION_ITEM" | b"REAL_REPRESENTATION_ITEM" | b"BOOLEAN_REPRESENTATION_ITEM"
        | b"COMPOUND_REPRESENTATION_ITEM",
    TriangulatedFace = b"TRIANGULATED_FACE",
    StripFace = b"COMPLEX_TRIANGULATED_FACE",
    TriangulatedSet = b"TRIANGULATED_SURFACE_SET",
    StripSet = b"COMPLEX_TRIANGULATED_SURFACE_SET",
    TessellatedShell = b"TESSELLATED_SHELL",
    TessellatedWire = b"TESSELLATED_EDGE" | b"TESSELLATED_CONNECTING_EDGE" | b"TESSELLATED_VERTEX",
    SolidReplica = b"SOLID_REPLICA",
    GeometricContext = b"GEOMETRIC_REPRESENTATION_CONTEXT",
    UnitContext = b"GLOBAL_UNIT_ASSIGNED_CONTEXT",
    LengthUnit = b"LENGTH_UNIT",
    AngleUnit = b"PLANE_ANGLE_UNIT",
    SiUnit = b"SI_UNIT",
    ConvertedUnit = b"CONVERSION_BASED_UNIT",
    Measure = b"MEASURE_WITH_UNIT",
    ItemTransform = b"ITEM_DEFINED_TRANSFORMATION",
    Transformed = b"REPRESENTATION_RELATIONSHIP_WITH_TRANSFORMATION",
    ProductShape = b"PRODUCT_DEFINITION_SHAPE" | b"PROPERTY_DEFINITION",
    ShapeAspect = b"SHAPE_ASPECT",
    DocumentFile = b"DOCUMENT_FILE",
    Style = b"PRESENTATION_STYLE_ASSIGNMENT" | b"PRESENTATION_STYLE_BY_CONTEXT" | b"SURFACE_STYLE_USAGE"
        | b"SURFACE_SIDE_STYLE" | b"SURFACE_STYLE_FILL_AREA" | b"FILL_AREA_STYLE" | b"FILL_AREA_STYLE_COLOUR"
        | b"SURFACE_STYLE_RENDERING" | b"SURFACE_STYLE_RENDERING_WITH_PROPERTIES",
    Rgb = b"COLOUR_RGB",
    NamedColour = b"DRAUGHTING_PRE_DEFINED_COLOUR",
    // From here on, types that nothing refers to on the way down from a product. The index lists them.
    Solid = b"MANIFOLD_SOLID_BREP" | b"FACETED_BREP",
    SolidWithVoids = b"BREP_WITH_VOIDS",
    TessellatedSolid = b"TESSELLATED_SOLID",
    ProceduralSolid = b"CSG_SOLID" | b"EXTRUDED_AREA_SOLID" | b"EXTRUDED_FACE_SOLID" | b"REVOLVED_AREA_SOLID"
        | b"REVOLVED_FACE_SOLID" | b"SWEPT_DISK_SOLID" | b"SURFACE_CURVE_SWEPT_AREA_SOLID" | b"BOOLEAN_RESULT"
        | b"BLOCK" | b"SPHERE" | b"TORUS" | b"RIGHT_CIRCULAR_CYLINDER" | b"RIGHT_CIRCULAR_CONE" | b"RIGHT_ANGULAR_WEDGE",
    MappedItem = b"MAPPED_ITEM",
    Representation = b"SHAPE_REPRESENTATION" | b"ADVANCED_BREP_SHAPE_REPRESENTATION" | b"FACETED_BREP_SHAPE_REPRESENTATION"
        | b"MANIFOLD_SURFACE_SHAPE_REPRESENTATION" | b"TESSELLATED_SHAPE_REPRESENTATION"
        | b"ELEMENTARY_BREP_SHAPE_REPRESENTATION" | b"NON_MANIFOLD_SURFACE_SHAPE_REPRESENTATION" | b"CSG_SHAPE_REPRESENTATION"
        | b"GEOMETRICALLY_BOUNDED_SURFACE_SHAPE_REPRESENTATION" | b"TESSELLATED_SHAPE_REPRESENTATION_WITH_ACCURACY_PARAMETERS",
    Supertype = b"REPRESENTATION",
    Product = b"PRODUCT_DEFINITION" | b"PRODUCT_DEFINITION_WITH_ASSOCIATED_DOCUMENTS",
    Occurrence = b"NEXT_ASSEMBLY_USAGE_OCCURRENCE" | b"QUANTIFIED_ASSEMBLY_COMPONENT_USAGE" | b"ASSEMBLY_COMPONENT_USAGE",
    ProductRelationship = b"PRODUCT_DEFINITION_RELATIONSHIP",
    ShapeDefinition = b"SHAPE_DEFINITION_REPRESENTATION",
    OccurrenceShape = b"CONTEXT_DEPENDENT_SHAPE_REPRESENTATION",
    Relationship = b"REPRESENTATION_RELATIONSHIP",
    ShapeRelationship = b"SHAPE_REPRESENTATION_RELATIONSHIP",
    DocumentReference = b"APPLIED_DOCUMENT_REFERENCE",
    DocumentEquivalence = b"DOCUMENT_PRODUCT_EQUIVALENCE",
    StyledItem = b"STYLED_ITEM" | b"OVER_RIDING_STYLED_ITEM",
}

impl Kind {
    /// What a record of this type is when a shape lists it.
    pub fn as_item(self) -> ItemKind {
        use Kind::*;
        match self {
            Solid | SolidWithVoids => ItemKind::Solid,
            ClosedShell | OpenShell | OrientedShell => ItemKind::Shell,
            TessellatedSolid | TessellatedShell | TriangulatedSet | StripSet => ItemKind::Triangles,
            SurfaceModel | GeometricSet | TessellatedSet => ItemKind::Set,
            SolidReplica => ItemKind::Replica,
            MappedItem => ItemKind::Mapped,
            Face | BareFace | OrientedFace | TriangulatedFace | StripFace | Sphere | Torus | Revolution => {
                ItemKind::Surface
            }
            _ if (OffsetSurface..=RationalSurface).contains(&self) => ItemKind::Surface,
            // A surface with no bounds is a datum.
            Plane | Cylinder | Cone | Extrusion => ItemKind::Bodiless,
            Bodiless | TessellatedWire | StyledItem | Measure => ItemKind::Bodiless,
            _ if (Point..=Pcurve).contains(&self) || (Vertex..=PolyLoop).contains(&self) => ItemKind::Bodiless,
            _ => ItemKind::Unknown,
        }
    }

    /// Whether the index lists a record of this type, or a complex one that starts with it.
    pub fn is_listed(self, complex: bool) -> bool {
        self >= Self::Solid || complex && self == Self::Other
    }
}

/// What an item of a shape is, from the least that can be said to the most.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum ItemKind {
    Unknown,
    /// Points, curves, frames, datums, values and notes.
    Bodiless,
    Surface,
    Shell,
    Triangles,
    /// It lists further items.
    Set,
    Replica,
    Mapped,
    Solid,
}
