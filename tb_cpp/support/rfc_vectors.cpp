#include "tb_cpp/support/rfc_vectors.h"

#include "sim/base/octets.h"

namespace tb {

std::string unhex(const std::string& digits) {
  return digits.empty() ? "" : sim::to_octets(golden::Int{digits, 16}, digits.size() / 2);
}

std::vector<X25519Vector> x25519_vectors() {
  return {{unhex("a546e36bf0527c9d3b16154b82465edd62144c0ac1fc5a18506a2244ba449ac4"),
           unhex("e6db6867583030db3594c1a424b15f7c726624ec26b3353b10a903a6d0ab1c4c"),
           unhex("c3da55379de9c6908e94ea4df28d084f32eccf03491c71f754b4075577a28552")},
          {unhex("4b66e9d4d1b4673c5ad22691957d6af5c11b6421e0ea01d42ca4169e7918ba0d"),
           unhex("e5210f12786811d3f4b7959d0538ae2c31dbe7106fc03c3efc4cd549c715a493"),
           unhex("95cbde9476e8907d7aade45cb4b873f88b595a68799fa152e6f8f7647aac7957")},
          {unhex("77076d0a7318a57d3c16c17251b26645df4c2f87ebc0992ab177fba51db92c2a"),
           unhex("0900000000000000000000000000000000000000000000000000000000000000"),
           unhex("8520f0098930a754748b7ddcb43ef75a0dbf3a0d26381af4eba4a98eaa9b4e6a")},
          {unhex("5dab087e624a8a4b79e17f8b83800ee66f3bb1292618b6fd1c2f8b27ff88e0eb"),
           unhex("0900000000000000000000000000000000000000000000000000000000000000"),
           unhex("de9edb7d7b7dc1b4d35b61c2ece435373f8343c85b78674dadfc7e146f882b4f")},
          {unhex("77076d0a7318a57d3c16c17251b26645df4c2f87ebc0992ab177fba51db92c2a"),
           unhex("de9edb7d7b7dc1b4d35b61c2ece435373f8343c85b78674dadfc7e146f882b4f"),
           unhex("4a5d9d5ba4ce2de1728e3bf480350f25e07e21c947d19e3376f09b3c1e161742")},
          {unhex("5dab087e624a8a4b79e17f8b83800ee66f3bb1292618b6fd1c2f8b27ff88e0eb"),
           unhex("8520f0098930a754748b7ddcb43ef75a0dbf3a0d26381af4eba4a98eaa9b4e6a"),
           unhex("4a5d9d5ba4ce2de1728e3bf480350f25e07e21c947d19e3376f09b3c1e161742")}};
}

std::map<int, std::string> x25519_iterated() {
  return {{1, unhex("422c8e7a6227d7bca1350b3e2bb7279f7897b87bb6854b783c60e80311ae3079")},
          {1000, unhex("684cf59ba83309552800ef566f2f4d3c1c3887c49360e3875f2eb94d99532c51")}};
}

std::vector<Ed25519Vector> ed25519_vectors() {
  return {{"1",
           unhex("9d61b19deffd5a60ba844af492ec2cc44449c5697b326919703bac031cae7f60"),
           unhex("d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a"),
           "",
           unhex("e5564300c360ac729086e2cc806e828a84877f1eb8e5d974d873e06522490155"
                 "5fb8821590a33bacc61e39701cf9b46bd25bf5f0595bbe24655141438e7a100b"),
           {}},
          {"2",
           unhex("4ccd089b28ff96da9db6c346ec114e0f5b8a319f35aba624da8cf6ed4fb8a6fb"),
           unhex("3d4017c3e843895a92b70aa74d1b7ebc9c982ccf2ec4968cc0cd55f12af4660c"),
           unhex("72"),
           unhex("92a009a9f0d4cab8720e820b5f642540a2b27b5416503f8fb3762223ebdb69da"
                 "085ac1e43e15996e458f3613d0f11d8c387b2eaeb4302aeeb00d291612bb0c00"),
           {}},
          {"3",
           unhex("c5aa8df43f9f837bedb7442f31dcb7b166d38535076f094b85ce3a2e0b4458f7"),
           unhex("fc51cd8e6218a1a38da47ed00230f0580816ed13ba3303ac5deb911548908025"),
           unhex("af82"),
           unhex("6291d657deec24024827e69c3abe01a30ce548a284743a445e3680d7db5ac3ac"
                 "18ff9b538d16f290ae67f760984dc6594a7c15e9716ed28dc027beceea1ec40a"),
           {}},
          {"1024",
           unhex("f5e5767cf153319517630f226876b86c8160cc583bc013744c6bf255f5cc0ee5"),
           unhex("278117fc144c72340f67d0f2316e8386ceffbf2b2428c9c51fef7c597f1d426e"),
           unhex("08b8b2b733424243760fe426a4b54908632110a66c2f6591eabd3345e3e4eb98"
                 "fa6e264bf09efe12ee50f8f54e9f77b1e355f6c50544e23fb1433ddf73be84d8"
                 "79de7c0046dc4996d9e773f4bc9efe5738829adb26c81b37c93a1b270b20329d"
                 "658675fc6ea534e0810a4432826bf58c941efb65d57a338bbd2e26640f89ffbc"
                 "1a858efcb8550ee3a5e1998bd177e93a7363c344fe6b199ee5d02e82d522c4fe"
                 "ba15452f80288a821a579116ec6dad2b3b310da903401aa62100ab5d1a36553e"
                 "06203b33890cc9b832f79ef80560ccb9a39ce767967ed628c6ad573cb116dbef"
                 "efd75499da96bd68a8a97b928a8bbc103b6621fcde2beca1231d206be6cd9ec7"
                 "aff6f6c94fcd7204ed3455c68c83f4a41da4af2b74ef5c53f1d8ac70bdcb7ed1"
                 "85ce81bd84359d44254d95629e9855a94a7c1958d1f8ada5d0532ed8a5aa3fb2"
                 "d17ba70eb6248e594e1a2297acbbb39d502f1a8c6eb6f1ce22b3de1a1f40cc24"
                 "554119a831a9aad6079cad88425de6bde1a9187ebb6092cf67bf2b13fd65f270"
                 "88d78b7e883c8759d2c4f5c65adb7553878ad575f9fad878e80a0c9ba63bcbcc"
                 "2732e69485bbc9c90bfbd62481d9089beccf80cfe2df16a2cf65bd92dd597b07"
                 "07e0917af48bbb75fed413d238f5555a7a569d80c3414a8d0859dc65a46128ba"
                 "b27af87a71314f318c782b23ebfe808b82b0ce26401d2e22f04d83d1255dc51a"
                 "ddd3b75a2b1ae0784504df543af8969be3ea7082ff7fc9888c144da2af58429e"
                 "c96031dbcad3dad9af0dcbaaaf268cb8fcffead94f3c7ca495e056a9b47acdb7"
                 "51fb73e666c6c655ade8297297d07ad1ba5e43f1bca32301651339e22904cc8c"
                 "42f58c30c04aafdb038dda0847dd988dcda6f3bfd15c4b4c4525004aa06eeff8"
                 "ca61783aacec57fb3d1f92b0fe2fd1a85f6724517b65e614ad6808d6f6ee34df"
                 "f7310fdc82aebfd904b01e1dc54b2927094b2db68d6f903b68401adebf5a7e08"
                 "d78ff4ef5d63653a65040cf9bfd4aca7984a74d37145986780fc0b16ac451649"
                 "de6188a7dbdf191f64b5fc5e2ab47b57f7f7276cd419c17a3ca8e1b939ae49e4"
                 "88acba6b965610b5480109c8b17b80e1b7b750dfc7598d5d5011fd2dcc5600a3"
                 "2ef5b52a1ecc820e308aa342721aac0943bf6686b64b2579376504ccc493d97e"
                 "6aed3fb0f9cd71a43dd497f01f17c0e2cb3797aa2a2f256656168e6c496afc5f"
                 "b93246f6b1116398a346f1a641f3b041e989f7914f90cc2c7fff357876e506b5"
                 "0d334ba77c225bc307ba537152f3f1610e4eafe595f6d9d90d11faa933a15ef1"
                 "369546868a7f3a45a96768d40fd9d03412c091c6315cf4fde7cb68606937380d"
                 "b2eaaa707b4c4185c32eddcdd306705e4dc1ffc872eeee475a64dfac86aba41c"
                 "0618983f8741c5ef68d3a101e8a3b8cac60c905c15fc910840b94c00a0b9d0"),
           unhex("0aab4c900501b3e24d7cdf4663326a3a87df5e4843b2cbdb67cbf6e460fec350"
                 "aa5371b1508f9f4528ecea23c436d94b5e8fcd4f681e30a6ac00a9704a188a03"),
           {}},
          {"SHA(abc)",
           unhex("833fe62409237b9d62ec77587520911e9a759cec1d19755b7da901b96dca3d42"),
           unhex("ec172b93ad5e563bf4932c70e1245034c35467ef2efd4d64ebf819683467e2bf"),
           unhex("ddaf35a193617abacc417349ae20413112e6fa4e89a97ea20a9eeee64b55d39a"
                 "2192992a274fc1a836ba3c23a3feebbd454d4423643ce80e2a9ac94fa54ca49f"),
           unhex("dc2a4459e7369633a52b1bf277839a00201009a3efbf3ecb69bea2186c26b589"
                 "09351fc9ac90b3ecfdfbc7c66431e0303dca179c138ac17ad9bef1177331a704"),
           {}},
          {"foo",
           unhex("0305334e381af78f141cb666f6199f57bc3495335a256a95bd2a55bf546663f6"),
           unhex("dfc9425e4f968f7f0c29f0259cf5f9aed6851c2bb4ad8bfb860cfee0ab248292"),
           unhex("f726936d19c800494e3fdaff20b276a8"),
           unhex("55a4cc2f70a54e04288c5f4cd1e45a7bb520b36292911876cada7323198dd87a"
                 "8b36950b95130022907a7fb7c4e9b2d5f6cca685a587b4b21f4b888e4e7edb0d"),
           {false, "foo"}},
          {"bar",
           unhex("0305334e381af78f141cb666f6199f57bc3495335a256a95bd2a55bf546663f6"),
           unhex("dfc9425e4f968f7f0c29f0259cf5f9aed6851c2bb4ad8bfb860cfee0ab248292"),
           unhex("f726936d19c800494e3fdaff20b276a8"),
           unhex("fc60d5872fc46b3aa69f8b5b4351d5808f92bcc044606db097abab6dbcb1aee3"
                 "216c48e8b3b66431b5b186d1d28f8ee15a5ca2df6668346291c2043d4eb3e90d"),
           {false, "bar"}},
          {"foo2",
           unhex("0305334e381af78f141cb666f6199f57bc3495335a256a95bd2a55bf546663f6"),
           unhex("dfc9425e4f968f7f0c29f0259cf5f9aed6851c2bb4ad8bfb860cfee0ab248292"),
           unhex("508e9e6882b979fea900f62adceaca35"),
           unhex("8b70c1cc8310e1de20ac53ce28ae6e7207f33c3295e03bb5c0732a1d20dc6490"
                 "8922a8b052cf99b7c4fe107a5abb5b2c4085ae75890d02df26269d8945f84b0b"),
           {false, "foo"}},
          {"foo3",
           unhex("ab9c2853ce297ddab85c993b3ae14bcad39b2c682beabc27d6d4eb20711d6560"),
           unhex("0f1d1274943b91415889152e893d80e93275a1fc0b65fd71b4b0dda10ad7d772"),
           unhex("f726936d19c800494e3fdaff20b276a8"),
           unhex("21655b5f1aa965996b3f97b3c849eafba922a0a62992f73b3d1b73106a84ad85"
                 "e9b86a7b6005ea868337ff2d20a7f5fbd4cd10b0be49a68da2b2e0dc0ad8960f"),
           {false, "foo"}},
          {"abc",
           unhex("833fe62409237b9d62ec77587520911e9a759cec1d19755b7da901b96dca3d42"),
           unhex("ec172b93ad5e563bf4932c70e1245034c35467ef2efd4d64ebf819683467e2bf"),
           unhex("616263"),
           unhex("98a70222f0b8121aa9d30f813d683f809e462b469c7ff87639499bb94e6dae41"
                 "31f85042463c2a355a2003d062adf5aaa10b8c61e636062aaad11c2a26083406"),
           {true, ""}}};
}

std::vector<HmacVector> hmac_vectors() {
  return {{std::string(20, '\x0b'),
           "Hi There",
           {{224, unhex("896fb1128abbdf196832107cd49df33f47b4b1169912ba4f53684b22")},
            {256, unhex("b0344c61d8db38535ca8afceaf0bf12b881dc200c9833da726e9376c2e32cff7")},
            {384, unhex("afd03944d84895626b0825f4ab46907f15f9dadbe4101ec682aa034c7cebc59c"
                        "faea9ea9076ede7f4af152e8b2fa9cb6")},
            {512, unhex("87aa7cdea5ef619d4ff0b4241a1d6cb02379f4e2ce4ec2787ad0b30545e17cde"
                        "daa833b7d6b8a702038b274eaea3f4e4be9d914eeb61f1702e696c203a126854")}}},
          {"Jefe",
           "what do ya want for nothing?",
           {{224, unhex("a30e01098bc6dbbf45690f3a7e9e6d0f8bbea2a39e6148008fd05e44")},
            {256, unhex("5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843")},
            {384, unhex("af45d2e376484031617f78d2b58a6b1b9c7ef464f5a01b47e42ec3736322445e"
                        "8e2240ca5e69e2c78b3239ecfab21649")},
            {512, unhex("164b7a7bfcf819e2e395fbe73b56e0a387bd64222e831fd610270cd7ea250554"
                        "9758bf75c05a994a6d034f65f8f0e6fdcaeab1a34d4a6b4b636e070a38bce737")}}},
          {std::string(20, '\xaa'),
           std::string(50, '\xdd'),
           {{224, unhex("7fb3cb3588c6c1f6ffa9694d7d6ad2649365b0c1f65d69d1ec8333ea")},
            {256, unhex("773ea91e36800e46854db8ebd09181a72959098b3ef8c122d9635514ced565fe")},
            {384, unhex("88062608d3e6ad8a0aa2ace014c8a86f0aa635d947ac9febe83ef4e55966144b"
                        "2a5ab39dc13814b94e3ab6e101a34f27")},
            {512, unhex("fa73b0089d56a284efb0f0756c890be9b1b5dbdd8ee81a3655f83e33b2279d39"
                        "bf3e848279a722c806b485a47e67c807b946a337bee8942674278859e13292fb")}}},
          {unhex("0102030405060708090a0b0c0d0e0f10111213141516171819"),
           std::string(50, '\xcd'),
           {{224, unhex("6c11506874013cac6a2abc1bb382627cec6a90d86efc012de7afec5a")},
            {256, unhex("82558a389a443c0ea4cc819899f2083a85f0faa3e578f8077a2e3ff46729665b")},
            {384, unhex("3e8a69b7783c25851933ab6290af6ca77a9981480850009cc5577c6e1f573b4e"
                        "6801dd23c4a7d679ccf8a386c674cffb")},
            {512, unhex("b0ba465637458c6990e5a8c5f61d4af7e576d97ff94b872de76f8050361ee3db"
                        "a91ca5c11aa25eb4d679275cc5788063a5f19741120c4f2de2adebeb10a298dd")}}},
          {std::string(20, '\x0c'),
           "Test With Truncation",
           {{224, unhex("0e2aea68a90c8d37c988bcdb9fca6fa8")},
            {256, unhex("a3b6167473100ee06e0c796c2955552b")},
            {384, unhex("3abf34c3503b2a23a46efc619baef897")},
            {512, unhex("415fad6271580a531d4179bc891d87a6")}}},
          {std::string(131, '\xaa'),
           "Test Using Larger Than Block-Size Key - Hash Key First",
           {{224, unhex("95e9a0db962095adaebe9b2d6f0dbce2d499f112f2d2b7273fa6870e")},
            {256, unhex("60e431591ee0b67f0d8a26aacbf5b77f8e0bc6213728c5140546040f0ee37f54")},
            {384, unhex("4ece084485813e9088d2c63a041bc5b44f9ef1012a2b588f3cd11f05033ac4c6"
                        "0c2ef6ab4030fe8296248df163f44952")},
            {512, unhex("80b24263c7c1a3ebb71493c1dd7be8b49b46d1f41b4aeec1121b013783f8f352"
                        "6b56d037e05f2598bd0fd2215d6a1e5295e64f73f63f0aec8b915a985d786598")}}},
          {std::string(131, '\xaa'),
           "This is a test using a larger than block-size key and a larger than block-size data. "
           "The key needs to be hashed before being used by the HMAC algorithm.",
           {{224, unhex("3a854166ac5d9f023f54d517d0b39dbd946770db9c2b95c9f6f565d1")},
            {256, unhex("9b09ffa71b942fcb27635fbcd5b0e944bfdc63644f0713938a7f51535c3a35e2")},
            {384, unhex("6617178e941f020d351e2f254e8fd32c602420feb0b8fb9adccebb82461e99c5"
                        "a678cc31e799176d3860e6110c46523e")},
            {512, unhex("e37b6a775dc87dbaa4dfa9f96e5e3ffddebd71f8867289865df5a32d20cdc944"
                        "b6022cac3c4982b10d5eeb55c3e4de15134676fb6de0446065c97440fa8c6a58")}}}};
}

std::vector<Rfc6979Vector> rfc6979_vectors() {
  const golden::Int p192{"6fab034934e4c0fc9ae67f5b5659a9d7d1fefd187ee09fd4", 16};
  const golden::Int p224{"f220266e1105bfe3083e03ec7a3a654651f45e37167e88600bf257c1", 16};
  const golden::Int p256{"c9afa9d845ba75166b5c215767b1d6934e50c3db36e89b127b8a622b120f6721", 16};
  const golden::Int p384{
      "6b9d3dad2e1b8c1c05b19875b6659f4de23c3b667bf297ba9aa47740787137d896"
      "d5724e4c70a825f872c9ea60d2edf5",
      16};
  const golden::Int p521{
      "fad06daa62ba3b25d2fb40133da757205de67f5bb0018fee8c86e1b68c7e75caa8"
      "96eb32f1f47c70855836a6d16fcc1466f6d8fbec67db89ec0c08b0e996b83538",
      16};
  return {{"P-192",
           p192,
           224,
           "sample",
           {golden::Int{"a1f00dad97aeec91c95585f36200c65f3c01812aa60378f5", 16},
            golden::Int{"e07ec1304c7c6c9debbe980b9692668f81d4de7922a0f97a", 16}}},
          {"P-192",
           p192,
           256,
           "sample",
           {golden::Int{"4b0b8ce98a92866a2820e20aa6b75b56382e0f9bfd5ecb55", 16},
            golden::Int{"ccdb006926ea9565cbadc840829d8c384e06de1f1e381b85", 16}}},
          {"P-192",
           p192,
           384,
           "sample",
           {golden::Int{"da63bf0b9abcf948fbb1e9167f136145f7a20426dcc287d5", 16},
            golden::Int{"c3aa2c960972bd7a2003a57e1c4c77f0578f8ae95e31ec5e", 16}}},
          {"P-192",
           p192,
           512,
           "sample",
           {golden::Int{"4d60c5ab1996bd848343b31c00850205e2ea6922dac2e4b8", 16},
            golden::Int{"3f6e837448f027a1bf4b34e796e32a811cbb4050908d8f67", 16}}},
          {"P-192",
           p192,
           256,
           "test",
           {golden::Int{"3a718bd8b4926c3b52ee6bbe67ef79b18cb6eb62b1ad97ae", 16},
            golden::Int{"5662e6848a4a19b1f1ae2f72acd4b8bbe50f1eac65d9124f", 16}}},
          {"P-224",
           p224,
           224,
           "sample",
           {golden::Int{"1cdfe6662dde1e4a1ec4cdedf6a1f5a2fb7fbd9145c12113e6abfd3e", 16},
            golden::Int{"a6694fd7718a21053f225d3f46197ca699d45006c06f871808f43ebc", 16}}},
          {"P-224",
           p224,
           256,
           "sample",
           {golden::Int{"61aa3da010e8e8406c656bc477a7a7189895e7e840cdfe8ff42307ba", 16},
            golden::Int{"bc814050dab5d23770879494f9e0a680dc1af7161991bde692b10101", 16}}},
          {"P-224",
           p224,
           384,
           "sample",
           {golden::Int{"b115e5e36f0f9ec81f1325a5952878d745e19d7bb3eabfaba77e953", 16},
            golden::Int{"830f34ccdfe826ccfdc81eb4129772e20e122348a2bbd889a1b1af1d", 16}}},
          {"P-224",
           p224,
           512,
           "sample",
           {golden::Int{"74bd1d979d5f32bf958ddc61e4fb4872adcafeb2256497cdac30397", 16},
            golden::Int{"a4ceca196c3d5a1ff31027b33185dc8ee43f288b21ab342e5d8eb084", 16}}},
          {"P-224",
           p224,
           256,
           "test",
           {golden::Int{"ad04dde87b84747a243a631ea47a1ba6d1faa059149ad2440de6fba6", 16},
            golden::Int{"178d49b1ae90e3d8b629be3db5683915f4e8c99fdf6e666cf37adcfd", 16}}},
          {"P-256",
           p256,
           224,
           "sample",
           {golden::Int{"53b2fff5d1752b2c689df257c04c40a587fababb3f6fc2702f1343af7ca9aa3f", 16},
            golden::Int{"b9afb64fdc03dc1a131c7d2386d11e349f070aa432a4acc918bea988bf75c74c", 16}}},
          {"P-256",
           p256,
           256,
           "sample",
           {golden::Int{"efd48b2aacb6a8fd1140dd9cd45e81d69d2c877b56aaf991c34d0ea84eaf3716", 16},
            golden::Int{"f7cb1c942d657c41d436c7a1b6e29f65f3e900dbb9aff4064dc4ab2f843acda8", 16}}},
          {"P-256",
           p256,
           384,
           "sample",
           {golden::Int{"eafea039b20e9b42309fb1d89e213057cbf973dc0cfc8f129edddc800ef7719", 16},
            golden::Int{"4861f0491e6998b9455193e34e7b0d284ddd7149a74b95b9261f13abde940954", 16}}},
          {"P-256",
           p256,
           512,
           "sample",
           {golden::Int{"8496a60b5e9b47c825488827e0495b0e3fa109ec4568fd3f8d1097678eb97f00", 16},
            golden::Int{"2362ab1adbe2b8adf9cb9edab740ea6049c028114f2460f96554f61fae3302fe", 16}}},
          {"P-256",
           p256,
           256,
           "test",
           {golden::Int{"f1abb023518351cd71d881567b1ea663ed3efcf6c5132b354f28d3b0b7d38367", 16},
            golden::Int{"19f4113742a2b14bd25926b49c649155f267e60d3814b4c0cc84250e46f0083", 16}}},
          {"P-384",
           p384,
           224,
           "sample",
           {golden::Int{"42356e76b55a6d9b4631c865445dbe54e056d3b3431766d0509244793c3f936645"
                        "0f76ee3de43f5a125333a6be060122",
                        16},
            golden::Int{"9da0c81787064021e78df658f2fbb0b042bf304665db721f077a4298b095e4834c"
                        "082c03d83028efbf93a3c23940ca8d",
                        16}}},
          {"P-384",
           p384,
           256,
           "sample",
           {golden::Int{"21b13d1e013c7fa1392d03c5f99af8b30c570c6f98d4ea8e354b63a21d3daa33bd"
                        "e1e888e63355d92fa2b3c36d8fb2cd",
                        16},
            golden::Int{"f3aa443fb107745bf4bd77cb3891674632068a10ca67e3d45db2266fa7d1feebef"
                        "dc63eccd1ac42ec0cb8668a4fa0ab0",
                        16}}},
          {"P-384",
           p384,
           384,
           "sample",
           {golden::Int{"94edbb92a5ecb8aad4736e56c691916b3f88140666ce9fa73d64c4ea95ad133c81"
                        "a648152e44acf96e36dd1e80fabe46",
                        16},
            golden::Int{"99ef4aeb15f178cea1fe40db2603138f130e740a19624526203b6351d0a3a94fa3"
                        "29c145786e679e7b82c71a38628ac8",
                        16}}},
          {"P-384",
           p384,
           512,
           "sample",
           {golden::Int{"ed0959d5880ab2d869ae7f6c2915c6d60f96507f9cb3e047c0046861da4a799cfe"
                        "30f35cc900056d7c99cd7882433709",
                        16},
            golden::Int{"512c8cceee3890a84058ce1e22dbc2198f42323ce8aca9135329f03c068e5112dc"
                        "7cc3ef3446defceb01a45c2667fdd5",
                        16}}},
          {"P-384",
           p384,
           256,
           "test",
           {golden::Int{"6d6defac9ab64dabafe36c6bf510352a4cc27001263638e5b16d9bb51d451559f9"
                        "18eedaf2293be5b475cc8f0188636b",
                        16},
            golden::Int{"2d46f3becbcc523d5f1a1256bf0c9b024d879ba9e838144c8ba6baeb4b53b47d51"
                        "ab373f9845c0514eefb14024787265",
                        16}}},
          {"P-521",
           p521,
           224,
           "sample",
           {golden::Int{"1776331cfcdf927d666e032e00cf776187bc9fdd8e69d0dabb4109ffe1b5e2a307"
                        "15f4cc923a4a5e94d2503e9acfed92857b7f31d7152e0f8c00c15ff3d87e2ed2e",
                        16},
            golden::Int{"50cb5265417fe2320bbb5a122b8e1a32bd699089851128e360e620a30c7e17ba41"
                        "a666af126ce100e5799b153b60528d5300d08489ca9178fb610a2006c254b41f",
                        16}}},
          {"P-521",
           p521,
           256,
           "sample",
           {golden::Int{"1511bb4d675114fe266fc4372b87682baecc01d3cc62cf2303c92b3526012659d1"
                        "6876e25c7c1e57648f23b73564d67f61c6f14d527d54972810421e7d87589e1a7",
                        16},
            golden::Int{"4a171143a83163d6df460aaf61522695f207a58b95c0644d87e52aa1a347916e4f"
                        "7a72930b1bc06dbe22ce3f58264afd23704cbb63b29b931f7de6c9d949a7ecfc",
                        16}}},
          {"P-521",
           p521,
           384,
           "sample",
           {golden::Int{"1ea842a0e17d2de4f92c15315c63ddf72685c18195c2bb95e572b9c5136ca4b4b5"
                        "76ad712a52be9730627d16054ba40cc0b8d3ff035b12ae75168397f5d50c67451",
                        16},
            golden::Int{"1f21a3cee066e1961025fb048bd5fe2b7924d0cd797babe0a83b66f1e35eeaf5fd"
                        "e143fa85dc394a7dee766523393784484bdf3e00114a1c857cde1aa203db65d61",
                        16}}},
          {"P-521",
           p521,
           512,
           "sample",
           {golden::Int{"c328fafcbd79dd77850370c46325d987cb525569fb63c5d3bc53950e6d4c5f174e"
                        "25a1ee9017b5d450606add152b534931d7d4e8455cc91f9b15bf05ec36e377fa",
                        16},
            golden::Int{"617cce7cf5064806c467f678d3b4080d6f1cc50af26ca209417308281b68af2826"
                        "23eaa63e5b5c0723d8b8c37ff0777b1a20f8ccb1dccc43997f1ee0e44da4a67a",
                        16}}},
          {"P-521",
           p521,
           256,
           "test",
           {golden::Int{"e871c4a14f993c6c7369501900c4bc1e9c7b0b4ba44e04868b30b41d8071042eb2"
                        "8c4c250411d0ce08cd197e4188ea4876f279f90b3d8d74a3c76e6f1e4656aa8",
                        16},
            golden::Int{"cd52dbaa33b063c3a6cd8058a1fb0a46a4754b034fcc644766ca14da8ca5ca9fde"
                        "00e88c1ad60ccba759025299079d7a427ec3cc5b619bfbc828e7769bcd694e86",
                        16}}}};
}

}  // namespace tb
