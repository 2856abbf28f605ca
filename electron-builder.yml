# Desktop packages for Linux, macOS and Windows. docs/installation.md says which have been built and run.
appId: org.outrider.workbench
productName: Outrider
artifactName: outrider-${version}-${os}-${arch}.${ext}
directories:
  output: dist
  # Each system's icon is made from the icon.png here.
  buildResources: resources/icon
files:
  - out/**
  - resources/python/*.py
  - types/outrider.py
  - LICENSE
  - CITATION.cff
  # piscina's optional native module is unused, and would be built for the wrong processor in one macOS package.
  - "!**/node_modules/@napi-rs/**"
# Worker threads load ES modules, which is not known to work from inside an archive.
asar: false
# Nothing is native: Rapier and Recast are WebAssembly.
npmRebuild: false
electronFuses:
  # A user's generator runs in a child process, which is this program started as Node.
  runAsNode: true
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  grantFileProtocolExtraPrivileges: false
  resetAdHocDarwinSignature: true
publish: null

linux:
  # scripts/package/deb.mjs makes the deb from this. An AppImage or an archive cannot install the AppArmor profile
  # that the sandbox needs on Ubuntu 24.04.
  target: [dir]
mac:
  target:
    - target: dmg
      arch: [arm64, x64]
  category: public.app-category.developer-tools
  # Signed ad hoc, which Apple silicon needs in order to run it at all.
  identity: "-"
  hardenedRuntime: false
win:
  target: [nsis]
nsis:
  oneClick: false
  allowToChangeInstallationDirectory: true
