# Desktop packages for Linux, macOS and Windows. They have not yet been built: see docs/installation.md.
appId: org.outrider.workbench
productName: Outrider
artifactName: outrider-${version}-${os}-${arch}.${ext}
directories:
  output: dist
  # Each system's icon is made from the icon.png here.
  buildResources: resources/icon
files:
  - out/**
# Worker threads load ES modules, which is not known to work from inside an archive.
asar: false
# Nothing is native: Rapier and Recast are WebAssembly.
npmRebuild: false
electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  grantFileProtocolExtraPrivileges: false
  resetAdHocDarwinSignature: true
publish: null

linux:
  target: [AppImage, tar.gz]
  category: Science
mac:
  target: [dmg]
  category: public.app-category.developer-tools
  # Signed ad hoc, which Apple silicon needs in order to run it at all.
  identity: "-"
  hardenedRuntime: false
win:
  target: [nsis]
nsis:
  oneClick: false
  allowToChangeInstallationDirectory: true
