#include <fmt/core.h>

#include "assets/samples.hpp"

namespace wavereel::test {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::UnorderedElementsAre;

/// Builds a text FBX file around one triangle, with corners 100 units along x and y, in model 2.
class Fbx : public ModelTest {
protected:
    std::string text() const {
        return fmt::format(R"(; FBX 7.4.0 project file
FBXHeaderExtension:  {{
  FBXVersion: 7400
}}
GlobalSettings:  {{
  Properties70:  {{
    P: "TimeMode", "enum", "", "",6
    {}
  }}
}}
Objects:  {{
  Geometry: 1, "Geometry::", "Mesh" {{
    Vertices: *9 {{
      a: 0,0,0,100,0,0,0,100,0
    }}
    PolygonVertexIndex: *3 {{
      a: 0,1,-3
    }}
    LayerElementMaterial: 0 {{
      MappingInformationType: "AllSame"
      ReferenceInformationType: "IndexToDirect"
      Materials: *1 {{
        a: 0
      }}
    }}
    Layer: 0 {{
      LayerElement:  {{
        Type: "LayerElementMaterial"
        TypedIndex: 0
      }}
    }}
  }}
  Model: 2, "Model::Sail", "Mesh" {{
    Version: 232
  }}
  {}
}}
Connections:  {{
  C: "OO",2,0
  C: "OO",1,2
  {}
}}
)",
                           settings, objects, connections);
    }

    std::shared_ptr<const Model> model() { return load("m.fbx", text()); }

    std::string settings, objects, connections;
};

TEST_F(Fbx, FollowsUnitsAndAxes) {
    const auto plain = model();
    expectWellFormed(*plain->parts.at(0).mesh);
    EXPECT_THAT(plain->parts[0].mesh->positions, ElementsAre(isAt(0, 0, 0), isAt(-1, 0, 0), isAt(0, 1, 0)));
    EXPECT_EQ(plain->materials.at(0).color, Color(1));
    settings = R"(P: "UnitScaleFactor", "double", "Number", "",2.54
        P: "UpAxis", "int", "Integer", "",2
        P: "FrontAxis", "int", "Integer", "",1
        P: "FrontAxisSign", "int", "Integer", "",-1)";
    const Mesh lying = *model()->parts.at(0).mesh;
    EXPECT_THAT(lying.positions, ElementsAre(isAt(0, 0, 0), isAt(-2.54, 0, 0), isAt(0, 0, -2.54)));
    EXPECT_THAT(lying.normals, Each(isAt(0, 1, 0)));
}

TEST_F(Fbx, DecodesAnEmbeddedTexture) {
    objects = R"(Material: 3, "Material::Canvas", "" {
          ShadingModel: "lambert"
        }
        Texture: 4, "Texture::Weave", "" {
          RelativeFilename: "C:\art\weave.png"
        }
        Video: 5, "Video::Weave", "Clip" {
          RelativeFilename: "C:\art\weave.png"
          Content: ")" +
              base64(pixelPng(7, 8, 9)) + "\"\n}";
    connections = "C: \"OO\",3,2\nC: \"OP\",4,3, \"DiffuseColor\"\nC: \"OO\",5,4";
    const ModelMaterial material = model()->materials.at(0);
    ASSERT_NE(material.colorMap.texture, nullptr) << messages();
    EXPECT_THAT(material.colorMap.texture->image.rgba, ElementsAre(7, 8, 9, 255));
}

TEST_F(Fbx, PlaysAClipOnAJointWithAnOrientation) {
    // The joint lies along +y, holds the third corner, and in one second turns a quarter further, to -x.
    objects = R"(Model: 3, "Model::Boom", "LimbNode" {
          Version: 232
          Properties70:  {
            P: "PreRotation", "Vector3D", "Vector", "",0,0,120
            P: "PostRotation", "Vector3D", "Vector", "",0,0,30
          }
        }
        Deformer: 4, "Deformer::", "Skin" {
          Version: 101
        }
        Deformer: 5, "SubDeformer::", "Cluster" {
          Indexes: *1 {
            a: 2
          }
          Weights: *1 {
            a: 1
          }
          Transform: *16 {
            a: 0,-1,0,0,1,0,0,0,0,0,1,0,0,0,0,1
          }
          TransformLink: *16 {
            a: 0,1,0,0,-1,0,0,0,0,0,1,0,0,0,0,1
          }
        }
        AnimationStack: 6, "AnimStack::Swing", "" {
        }
        AnimationLayer: 7, "AnimLayer::Base", "" {
        }
        AnimationCurveNode: 8, "AnimCurveNode::R", "" {
        }
        AnimationCurve: 9, "AnimCurve::", "" {
          KeyTime: *2 {
            a: 0,46186158000
          }
          KeyValueFloat: *2 {
            a: 0,90
          }
        })";
    connections = R"(C: "OO",3,0
        C: "OO",4,1
        C: "OO",5,4
        C: "OO",3,5
        C: "OO",7,6
        C: "OO",8,7
        C: "OP",8,3, "Lcl Rotation"
        C: "OP",9,8, "d|Z")";
    const auto loaded = model();
    EXPECT_EQ(loaded->clips.at(0).name, "Swing");
    EXPECT_NEAR(loaded->clips[0].duration, 1, 1e-6);
    EXPECT_THAT(loaded->parts.at(0).mesh->positions,
                UnorderedElementsAre(isAt(0, 0, 0), isAt(-1, 0, 0), isAt(0, 1, 0)));
    EXPECT_THAT(pose(*loaded, 0, 0.5)[0]->positions,
                UnorderedElementsAre(isAt(0, 0, 0), isAt(-1, 0, 0), isAt(std::sqrt(0.5f), std::sqrt(0.5f), 0)));
}

TEST_F(Fbx, RefusesOldAndDamagedFiles) {
    std::string old = text();
    old.replace(old.find("7400"), 4, "6100");
    EXPECT_THAT(refusalOf("m.fbx", old), HasSubstr("m.fbx: error: cannot read this as FBX 2011 or later"));
    EXPECT_THAT(refusalOf("m.fbx", text().substr(0, 300)), HasSubstr("m.fbx: error"));
    connections = R"(C: "OO",2,2)";  // A node that is its own child sends assimp into endless recursion.
    EXPECT_THAT(refusalOf("m.fbx", text()), HasSubstr("probably damaged"));
}

}  // namespace
}  // namespace wavereel::test
